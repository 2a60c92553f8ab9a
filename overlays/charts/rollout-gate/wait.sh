#!/bin/sh
# Waits until the owner's Deployment carries SPEC_HASH, has rolled out and is healthy.
# It uses curl because kubectl, given a request timeout, skips its in-cluster credentials.
set -u

credentials=${CREDENTIALS_DIR:-/var/run/secrets/kubernetes.io/serviceaccount}
case $KUBERNETES_SERVICE_HOST in
  *:*) api="https://[$KUBERNETES_SERVICE_HOST]:$KUBERNETES_SERVICE_PORT" ;;
  *) api="https://$KUBERNETES_SERVICE_HOST:$KUBERNETES_SERVICE_PORT" ;;
esac
deployment=${DEPLOYMENT_PATH##*/}
newline='
'

# flatten turns JSON into lines of .path=value. Splitting at quotes makes the
# records alternate between structure and strings.
flatten() {
  awk 'BEGIN { RS = "\"" }
    function emit(value,  i, path) {
      for (i = 1; i <= depth; i++) path = path "." key[i]
      print path "=" value
    }
    quoted {
      text = text $0
      if (match($0, /\\+$/) && RLENGTH % 2) { text = substr(text, 1, length(text) - 1) "\""; next }
      if (wantKey) key[depth] = text; else emit(text)
      text = ""; quoted = wantKey = 0
      next
    }
    {
      for (i = 1; i <= length($0); i++) {
        c = substr($0, i, 1)
        if (index("-+.0123456789Eaeflnrstu", c)) { bare = bare c; continue }
        if (bare != "") { emit(bare); bare = "" }
        if (c == "{" || c == "[") { list[++depth] = (c == "["); key[depth] = 0; wantKey = !list[depth] }
        else if (c == "}" || c == "]") { depth--; wantKey = 0 }
        else if (c == ",") { if (list[depth]) key[depth]++; else wantKey = 1 }
      }
      quoted = 1
    }'
}

# field prints the value at path $1 of the object last read, or else $2.
field() {
  case $object in
    *"$newline$1="*)
      printf '%s\n' "$object" | awk -v prefix="$1=" 'index($0, prefix) == 1 { print substr($0, length(prefix) + 1) }' ;;
    *) printf '%s\n' "${2:-}" ;;
  esac
}

# request sets code and body. With no answer, code is 000 and body is the error.
request() {
  if response=$(printf '%s\n' "$header" | curl --silent --show-error --globoff --noproxy '*' \
    --max-time "$CALL_SECONDS" --header @- --write-out '\n%{http_code}' "$@" 2>&1); then
    code=${response##*"$newline"}
    body=${response%"$newline"*}
  else
    code=000
    body=$(printf '%s\n' "$response" | awk 'sub(/.*curl: /, "") { print; exit }')
    body=${body:-$response}
  fi
}

# read_object sets object from the API, or sets state and fails.
read_object() {
  # The token is rotated, so it is read for each call.
  header="Authorization: Bearer $(cat "$credentials/token")"
  request --cacert "$credentials/ca.crt" "$api$1"
  object=$newline$(printf '%s' "$body" | flatten)
  case $code in
    200) return 0 ;;
    000) state="unreachable: the API server at $api: $body" ;;
    401 | 403) state="forbidden: $(field .message "$body")" ;;
    404) state="missing: $(field .message "$1")" ;;
    *) state="API error $code: $(field .message "$body")" ;;
  esac
  return 1
}

# check succeeds once the rollout is done. Either way it sets state.
check() {
  read_object "$OWNER_PATH" || return
  owner="$(field .kind) ${OWNER_PATH##*/}"
  uid=$(field .metadata.uid)
  if [ -n "$(field .metadata.deletionTimestamp)" ]; then
    state="old owner: $owner is being deleted"
    return 1
  fi

  read_object "$DEPLOYMENT_PATH" || return
  if ! printf '%s\n' "$object" | awk -v uid="$uid" '
    /^\.metadata\.ownerReferences\.[0-9]+\.uid=/ && substr($0, index($0, "=") + 1) == uid { found = 1 }
    END { exit !found }'; then
    state="old owner: Deployment $deployment does not belong to the current $owner"
    return 1
  fi

  hash=$(field .spec.template.metadata.annotations.fluxgate/spec-hash none)
  if [ "$hash" != "$SPEC_HASH" ]; then
    state="stale: Deployment $deployment has spec hash $hash, not $SPEC_HASH"
    return 1
  fi

  generation=$(field .metadata.generation)
  if [ "$(field .status.observedGeneration)" != "$generation" ]; then
    state="rolling: generation $generation of Deployment $deployment is not yet observed"
    return 1
  fi
  # Old pods count as available, so there must be none left.
  wanted=$(field .spec.replicas 1)
  updated=$(field .status.updatedReplicas 0)
  available=$(field .status.availableReplicas 0)
  old=$(($(field .status.replicas 0) - updated))
  if [ "$updated" -ne "$wanted" ] || [ "$available" -lt "$wanted" ] || [ "$old" -gt 0 ]; then
    state="rolling: Deployment $deployment has $updated of $wanted replicas updated, $available available, $old old"
    return 1
  fi

  # The application never sees the token.
  header="Accept: */*"
  request "$HEALTH_URL"
  case $code in
    200) state="healthy: Deployment $deployment has rolled out and $HEALTH_URL answers" ;;
    000) state="unhealthy: $HEALTH_URL: $body" ;;
    *) state="unhealthy: $HEALTH_URL answers $code: $(printf '%.200s' "$body" | tr -s '\r\n\t ' ' ')" ;;
  esac
  [ "$code" = 200 ]
}

deadline=$(($(date +%s) + WAIT_SECONDS))
logged=
until check; do
  # curl's errors say how long the attempt took, which is no change of state.
  summary=$(printf '%s\n' "$state" | awk '{ gsub(/after [0-9]+ m/, ""); print }')
  if [ "$summary" != "$logged" ]; then
    printf '%s %s\n' "$(date -u +%H:%M:%S)" "$state"
    logged=$summary
  fi
  if [ "$(date +%s)" -ge "$deadline" ]; then
    printf 'gave up after %ss: %s\n' "$WAIT_SECONDS" "$state"
    exit 1
  fi
  sleep "$POLL_SECONDS"
done
printf '%s %s\n' "$(date -u +%H:%M:%S)" "$state"
