package apiserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	etcdkubernetes "go.etcd.io/etcd/client/v3/kubernetes"
	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3client"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3rpc"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/test/bufconn"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/server/egressselector"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/etcd3"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/apiserver/pkg/storage/value/encrypt/identity"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-base/tracing"

	"go.uber.org/zap/zapcore"

	"github.com/fluxgate/fluxgate/verify/internal/base/machine"
)

// etcd has no socket: nothing else on the machine can reach it, and the length of TMPDIR does not matter.
type etcd struct {
	dir    string
	server *embed.Etcd
	client *etcdkubernetes.Client
	// rpc and pipe serve the node port allocator, which insists on dialling for itself.
	rpc  *grpc.Server
	pipe *bufconn.Listener
	// changed is set for a Live server.
	changed func(Stored)
	bare    bool
}

const storageQuota = 512 << 20

// abort takes the place of the panic or the silent exit with which etcd meets a full disk or a cap on memory.
type abort struct{}

// OnWrite implements zapcore.CheckWriteHook.
func (abort) OnWrite(entry *zapcore.CheckedEntry, fields []zapcore.Field) {
	cause := entry.Message
	for _, field := range fields {
		if err, ok := field.Interface.(error); ok {
			cause += ": " + err.Error()
		}
	}
	machine.Abort(fmt.Errorf("the embedded API server's storage failed on this machine: %s; --static runs without it", cause))
}

func startEtcd(ctx context.Context) (*etcd, error) {
	dir, err := os.MkdirTemp("", "fluxgate-etcd-")
	if err != nil {
		return nil, err
	}
	config := embed.NewConfig()
	config.Dir = dir
	config.ListenPeerUrls, config.ListenClientUrls = nil, nil
	config.UnsafeNoFsync = true
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop().WithOptions(zap.WithPanicHook(abort{}), zap.WithFatalHook(abort{})))
	// etcd maps as much memory as its quota, and 10 GiB without one.
	config.QuotaBackendBytes = storageQuota
	// The only member still waits out an election timeout before it elects itself.
	config.TickMs, config.ElectionMs = 10, 50
	server, err := embed.StartEtcd(config)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	e := &etcd{dir: dir, server: server, rpc: v3rpc.Server(server.Server, nil, nil), pipe: bufconn.Listen(64 << 10)}
	go func() { _ = e.rpc.Serve(e.pipe) }()
	e.client = &etcdkubernetes.Client{Client: v3client.New(server.Server)}
	e.client.Kubernetes = e.client
	select {
	case <-server.Server.ReadyNotify():
		return e, nil
	case <-ctx.Done():
		e.stop()
		return nil, ctx.Err()
	}
}

func (e *etcd) stop() {
	_ = e.client.Close()
	e.rpc.Stop()
	e.server.Close()
	_ = os.RemoveAll(e.dir)
}

// openNodePorts writes the empty allocation that the repair controller would.
func (e *etcd) openNodePorts(ctx context.Context) error {
	_, err := e.client.KV.Put(ctx, "/registry/ranges/servicenodeports", `{"apiVersion":"v1","kind":"RangeAllocation","range":"`+nodePortRange+`"}`)
	return err
}

func (e *etcd) storageConfig() *storagebackend.Config {
	config := storagebackend.NewDefaultConfig("/registry", nil)
	config.CompactionInterval = 0
	config.Transport = storagebackend.TransportConfig{
		// The address is never dialled.
		ServerList:     []string{"http://127.0.0.1:0"},
		TracerProvider: tracing.NewNoopTracerProvider(),
		EgressLookup: func(egressselector.NetworkContext) (utilnet.DialFunc, error) {
			return func(ctx context.Context, _, _ string) (net.Conn, error) { return e.pipe.DialContext(ctx) }, nil
		},
	}
	return config
}

// sharedClient stores every resource through one in-process client. By default each opens
// a connection of its own, with a logger that cannot be silenced.
type sharedClient struct {
	generic.RESTOptionsGetter
	*etcd
}

func (s sharedClient) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	options, err := s.RESTOptionsGetter.GetRESTOptions(resource, example)
	options.Decorator = s.newStorage
	options.CountMetricPollPeriod = 0
	return options, err
}

func (s sharedClient) newStorage(
	config *storagebackend.ConfigForResource, resourcePrefix string, _ func(runtime.Object) (string, error),
	newObject, newList func() runtime.Object, _ storage.AttrFunc, _ storage.IndexerFuncs, _ *cache.Indexers,
) (storage.Interface, factory.DestroyFunc, error) {
	versioner := storage.APIObjectVersioner{}
	store, err := etcd3.New(s.client, nil, config.Codec, newObject, newList, config.Prefix, resourcePrefix, config.GroupResource,
		identity.NewEncryptCheckTransformer(), config.LeaseManagerConfig, etcd3.NewDefaultDecoder(config.Codec, versioner), versioner)
	if err != nil {
		return nil, nil, err
	}
	// Nobody acts on events, and they are a good part of all writes.
	if s.changed != nil && config.GroupResource.Resource != "events" {
		return reporting{store, config, s.changed}, store.Close, nil
	}
	if s.bare && config.GroupResource.Resource == "customresourcedefinitions" {
		return establishing{store}, store.Close, nil
	}
	return store, store.Close, nil
}
