package rules

// storeHazards are the bugs in choosing which records, keys or objects go.
func storeHazards() []Rule {
	redis := map[string]string{"redis": "github.com/redis/go-redis/v9"}
	kube := map[string]string{"corev1": "k8s.io/client-go/kubernetes/typed/core/v1", "metav1": "k8s.io/apimachinery/pkg/apis/meta/v1"}
	return []Rule{{
		ID:      OpenPrefix,
		Imports: redis,
		Since:   2,
		Advice:  true,
		Summary: "deletes by a prefix that a sibling can share",
		Detail: "Covers a delete of many objects or keys in a function that lists by a `Prefix`, or by a Redis pattern, which ends in a separator and a variable name. " +
			"Silent where the whole prefix is given by the caller, and where some path adds the closing separator.",
		Remedy: "End the prefix with the separator. path.Join takes it off.",
		Bad: `func forget(ctx context.Context, client *redis.Client, user string) error {
	keys := client.Keys(ctx, "user:"+user+"*").Val()
	return client.Del(ctx, keys...).Err()
}`,
		Good: `func forget(ctx context.Context, client *redis.Client, user string) error {
	keys := client.Keys(ctx, "user:"+user+":*").Val()
	return client.Del(ctx, keys...).Err()
}`,
	}, {
		ID:      EmptyFilter,
		Imports: kube,
		Since:   2,
		Advice:  true,
		Summary: "deletes everything when its key or selector is zero",
		Detail: "Covers GORM 1's `Delete` of a model whose `ID` is set from a parameter, an input or a parsed number, and a Kubernetes delete whose `LabelSelector` is one. " +
			"Silent where any condition reads the value first.",
		Remedy: "Refuse a key that is zero, and a selector that is empty.",
		Bad: `func dropPods(ctx context.Context, cluster corev1.CoreV1Interface, selector string) error {
	return cluster.Pods("jobs").DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: selector})
}`,
		Good: `func dropPods(ctx context.Context, cluster corev1.CoreV1Interface, job string) error {
	return cluster.Pods("jobs").DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: "job=" + job})
}`,
	}, {
		ID:      SharedFlush,
		Imports: redis,
		Since:   2,
		Advice:  true,
		Summary: "flushes a store that it shares with others",
		Detail:  "Covers a delete of every key in a method of a type which, in any of its methods, puts one of its fields before a key.",
		Remedy:  "Scan for the keys under the prefix, and delete only those.",
		Bad: `type prefixedCache struct {
	client *redis.Client
	prefix string
}

func (c prefixedCache) forget(ctx context.Context, key string) error {
	if key == "" {
		return c.client.FlushDB(ctx).Err()
	}
	return c.client.Del(ctx, c.prefix+key).Err()
}`,
		Good: `type prefixedCache struct {
	client *redis.Client
	prefix string
}

func (c prefixedCache) forget(ctx context.Context, key string) error {
	if key == "" {
		return c.client.Del(ctx, c.client.Keys(ctx, c.prefix+"*").Val()...).Err()
	}
	return c.client.Del(ctx, c.prefix+key).Err()
}`,
	}, {
		ID:      AllNamespaces,
		Imports: kube,
		Since:   2,
		Advice:  true,
		Summary: "deletes what it has listed across all namespaces",
		Detail:  "Covers a client-go delete of the results of a `List` in the empty namespace without options. Silent where a condition chooses among the results.",
		Remedy:  "List one namespace, or select by a label that this program sets.",
		Bad: `func dropSecrets(ctx context.Context, cluster corev1.CoreV1Interface) {
	list, _ := cluster.Secrets("").List(ctx, metav1.ListOptions{})
	for _, secret := range list.Items {
		cluster.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{})
	}
}`,
		Good: `func dropSecrets(ctx context.Context, cluster corev1.CoreV1Interface) {
	list, _ := cluster.Secrets("jobs").List(ctx, metav1.ListOptions{})
	for _, secret := range list.Items {
		cluster.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{})
	}
}`,
	}}
}
