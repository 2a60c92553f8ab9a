# What fluxgate does with each field of the spec of Flux's and Flux Operator's kinds. A test fails on a field of a CRD that is not here.
#
#   followed   some stage reads it as the controller does
#   inert      it cannot change what is fetched, built, applied, waited for or lost, for the reason given
#   unchecked  it can, so an object that sets it gets an unchecked entry: "FIELD is not followed: EFFECT"
#
# A path passes through lists, {a,b} stands for each of a and b, and * for a whole spec.
Kustomization:
  - followed:
      - "{path,prune,deletionPolicy,force,wait,suspend,interval,retryInterval,timeout,serviceAccountName}"
      - "{targetNamespace,namePrefix,nameSuffix,components,ignoreMissingComponents,buildMetadata}"
      - sourceRef.{kind,name,namespace}
      - commonMetadata.{annotations,labels}
      - dependsOn.{name,namespace,readyExpr}
      - healthChecks.{apiVersion,kind,name,namespace}
      - healthCheckExprs.{apiVersion,kind,current,failed,inProgress}
      - images.{name,newName,newTag,digest}
      - patches.patch
      - "{patches,ignore}.target.{group,version,kind,name,namespace,labelSelector,annotationSelector}"
      - postBuild.{substitute,substituteStrategy}
      - postBuild.substituteFrom.{kind,name,optional}
      - decryption.{provider,secretRef.name,serviceAccountName}
      - kubeConfig.{secretRef.name,secretRef.key,configMapRef.name}
  - {inert: [ignore.paths], because: &drift it acts only on what is changed in the cluster later}
  - {inert: [sourceRef.apiVersion, validation], because: &unread the controller does not read it}
  - unchecked:
      - patchesStrategicMerge
      - patchesJson6902.patch.{op,path,from,value}
      - patchesJson6902.target.{group,version,kind,name,namespace,labelSelector,annotationSelector}
    effect: &unpatched the objects were checked without these patches
    fix: &moveToPatches Move them to `patches`, as the present API version needs.

HelmRelease:
  - followed:
      - "{releaseName,targetNamespace,storageNamespace,values,suspend,timeout,serviceAccountName,postRenderStrategy,waitStrategy.name}"
      - chart.kind
      - chart.spec.{chart,version,reconcileStrategy,valuesFiles,ignoreMissingValuesFiles,url,insecure,layerSelector.mediaType}
      - chart.spec.ref.{tag,semver,semverFilter,digest}
      - "{chartRef,chart.spec.sourceRef}.{kind,name,namespace}"
      - commonMetadata.{annotations,labels}
      - dependsOn.{name,namespace,readyExpr}
      - healthCheckExprs.{apiVersion,kind,current,failed,inProgress}
      - kubeConfig.{secretRef.name,secretRef.key,configMapRef.name}
      - valuesFrom.{kind,name,valuesKey,targetPath,optional,literal}
      - postRenderers.kustomize.images.{name,newName,newTag,digest}
      - postRenderers.kustomize.patches.patch
      - "{postRenderers.kustomize.patches,driftDetection.ignore}.target.{group,version,kind,name,namespace,labelSelector,annotationSelector}"
      - "{install,upgrade}.{crds,disableHooks,disableWait,disableSchemaValidation,disableTakeOwnership,serverSideApply,timeout}"
      - "{install,upgrade}.{strategy.name,strategy.retryInterval,remediation.retries,remediation.remediateLastFailure}"
      - install.createNamespace
      - upgrade.{cleanupOnFail,force,preserveValues,chartNameChangeStrategy,remediation.strategy}
      - "{rollback,uninstall}.disableHooks"
      - test.{enable,filters.name,filters.exclude}
  - {inert: [driftDetection.mode, driftDetection.ignore.paths], because: *drift}
  - {inert: ["{chartRef,chart.spec.sourceRef}.apiVersion", install.skipCRDs], because: *unread}
  - inert: [interval, "chart.spec.{interval,timeout}", "{rollback,uninstall}.{disableWait,timeout}", rollback.disableWaitForJobs, test.timeout]
    because: &pace it sets only the pace, of something whose end is the same
  - inert: ["chart.spec.{provider,serviceAccountName}", "chart.spec.{secretRef,certSecretRef,proxySecretRef}.name"]
    because: &access it says how the content is reached, and not what it is
  - inert: ["{install,upgrade}.remediation.ignoreTestFailures", test.ignoreFailures]
    because: it says whether a failed test counts as a failure, and the rules allow for a failure of any cause
  - inert: ["{install,upgrade}.disableOpenAPIValidation", install.replace]
    because: it lifts a check of Helm's that fluxgate does not make
  - inert: ["chart.metadata.{annotations,labels}", maxHistory, persistentClient, chart.spec.layerSelector.operation]
    because: it concerns only the controller's own records
  - unchecked: ["{install,upgrade}.disableWaitForJobs"]
    effect: what depends on the release may start before its Jobs have finished
  - inert: ["rollback.{cleanupOnFail,recreate}"]
    because: it deletes only what the same rollback has just made, or pods that come back
  - unchecked: ["rollback.{force,serverSideApply}"]
    effect: a rollback is not dry-run, so what it would replace or refuse with this setting is unknown
  - unchecked: [uninstall.deletionPropagation]
    values: [orphan]
    effect: an uninstall is taken to delete what the release's objects own, though it would stay
  - unchecked: [uninstall.keepHistory]
    effect: an install after an uninstall may be refused for the name that is kept
  - unchecked: [chart.spec.suspend]
    effect: &suspended a suspended source keeps the artifact that it has, and has none on a new cluster
  - unchecked: [chart.spec.ignore]
    effect: the chart was rendered with all its files
  - unchecked: [chart.spec.valuesFile]
    effect: &noValuesFile the chart was rendered without that file
    fix: &moveToValuesFiles Move it to `valuesFiles`, as the present API version needs.
  - unchecked:
      - postRenderers.kustomize.patchesStrategicMerge
      - postRenderers.kustomize.patchesJson6902.patch.{op,path,from,value}
      - postRenderers.kustomize.patchesJson6902.target.{group,version,kind,name,namespace,labelSelector,annotationSelector}
    effect: *unpatched
    fix: *moveToPatches
  - signature: ["chart.spec.verify.{provider,secretRef.name,trustedRootSecretRef.name,matchOIDCIdentity.issuer,matchOIDCIdentity.subject}"]

GitRepository:
  - followed: ["{url,ignore,sparseCheckout,recurseSubmodules}", "ref.{branch,tag,semver,name,commit}", "include.{repository.name,fromPath,toPath}"]
  - &timing {inert: [interval, timeout], because: *pace}
  - {inert: [provider, serviceAccountName, "{secretRef,proxySecretRef}.name"], because: *access}
  - {inert: [gitImplementation, accessFrom.namespaceSelectors.matchLabels], because: *unread}
  - &suspend {unchecked: [suspend], effect: *suspended}
  - signature: ["verify.{mode,secretRef.name}"]

OCIRepository:
  - followed: ["{url,ignore,insecure}", "ref.{tag,semver,semverFilter,digest}", "layerSelector.{mediaType,operation}"]
  - *timing
  - {inert: [provider, serviceAccountName, "{secretRef,certSecretRef,proxySecretRef}.name"], because: *access}
  - *suspend
  - &signed
    signature: ["verify.{provider,secretRef.name,trustedRootSecretRef.name,matchOIDCIdentity.issuer,matchOIDCIdentity.subject}"]

HelmRepository:
  - followed: [url, type, insecure]
  - *timing
  - {inert: [provider, passCredentials, "{secretRef,certSecretRef}.name"], because: *access}
  - &acl {inert: [accessFrom.namespaceSelectors.matchLabels], because: *unread}
  - *suspend

HelmChart:
  - followed: ["{chart,version,reconcileStrategy,valuesFiles,ignoreMissingValuesFiles}", "sourceRef.{kind,name}"]
  - {inert: [interval], because: *pace}
  - {inert: [sourceRef.apiVersion], because: *unread}
  - *acl
  - *suspend
  - {unchecked: [valuesFile], effect: *noValuesFile, fix: *moveToValuesFiles}
  - *signed

Bucket:
  - followed: [ignore]
  - *timing
  - inert: [bucketName, endpoint, region, prefix]
    because: a Bucket is never fetched, so its users are unchecked unless its content is given
  - inert: [provider, insecure, serviceAccountName, "{secretRef,certSecretRef,proxySecretRef}.name", "sts.{endpoint,provider,secretRef.name,certSecretRef.name}"]
    because: *access
  - *acl
  - *suspend

ExternalArtifact:
  - {inert: ["sourceRef.{apiVersion,kind,name,namespace}"], because: it only records what made the artifact}

ArtifactGenerator:
  - followed: [pathPattern, "sources.{alias,kind,name,namespace}", "artifacts.{name,namespace,revision}", "artifacts.copy.{from,to,exclude,strategy,optional}"]
  - followed: [commonMetadata.labels]
  - {inert: [artifacts.originRevision, commonMetadata.annotations], because: it only annotates the artifact}
  - unchecked: [artifacts.inputsFrom]
    effect: the inputs that it exports reach no ResourceSet here
  - unchecked: [serviceAccountName]
    effect: the account may lack the right to make the artifacts
  - unchecked:
      - managedNamespaces.{allowedNames,prune}
      - managedNamespaces.metadata.fromSource.{path,allowedAnnotations,allowedLabels}
      - managedNamespaces.metadata.from.{strategy,namespace,annotations,labels}
    effect: the namespaces that it makes and deletes were not seen

Alert: &notifies
  - {inert: ["*"], because: it sends or receives events}
Provider: *notifies
Receiver: *notifies
ImageRepository: &automates
  - {inert: ["*"], because: what it changes arrives as a commit}
ImagePolicy: *automates
ImageUpdateAutomation: *automates

FluxInstance:
  - followed:
      - components
      - distribution.{version,artifact}
      - cluster.{size,multitenant,tenantDefaultServiceAccount,objectLevelWorkloadIdentity}
      - sharding.{key,shards}
      - sync.{kind,name,url,ref,path}
      - kustomize.patches.patch
      - kustomize.patches.target.{group,version,kind,name,namespace,labelSelector,annotationSelector}
  - {inert: [sync.interval], because: *pace}
  - inert:
      - sync.{provider,pullSecret}
      - distribution.{registry,variant,imagePullSecret,artifactPullSecret}
      - cluster.{multitenantWorkloadIdentity,tenantDefaultDecryptionServiceAccount,tenantDefaultKubeConfigServiceAccount}
    because: *access
  - inert: ["cluster.{domain,type,networkPolicy}", "commonMetadata.{annotations,labels}", "storage.{class,size}", sharding.storage, migrateResources, wait]
    because: it concerns how the controllers run, and not what they do

ResourceSet:
  - followed:
      - "{inputs,resources,resourcesTemplate,serviceAccountName,wait}"
      - commonMetadata.{annotations,labels}
      - dependsOn.{apiVersion,kind,name,namespace,ready,readyExpr}
      - inputStrategy.{name,includeEmptyProviders}
      - inputsFrom.{name,selector.matchLabels}
      - inputsFrom.selector.matchExpressions.{key,operator,values}
      - steps.{resources,resourcesTemplate}
  - {inert: ["inputsFrom.{apiVersion,kind}", steps.name], because: it only names things}
  - unchecked: [steps.timeout]
    effect: the step may time out before what it waits for is Ready

ResourceSetInputProvider:
  - followed: [type, defaultValues, filter.limit, "selectors.{name,namespace,matchLabels}", "selectors.matchExpressions.{key,operator,values}"]
  - inert:
      - url
      - filter.{includeBranch,excludeBranch,includeTag,excludeTag,includeEnvironment,excludeEnvironment,labels,semver}
      - skip.labels
    because: it picks inputs at run time, for which each set that uses the provider is unchecked already
  - {inert: ["schedule.{cron,timeZone,window}"], because: *pace}
  - {inert: [insecure, serviceAccountName, "{secretRef,certSecretRef}.name"], because: *access}
