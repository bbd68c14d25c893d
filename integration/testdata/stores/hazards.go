package stores

import (
	"context"
	"path"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/go-git/go-git/v5"
	gorm1 "github.com/jinzhu/gorm"
	"github.com/redis/go-redis/v9"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	core "k8s.io/client-go/kubernetes/typed/core/v1"
)

func resetAll(w *git.Worktree) {
	w.Reset(&git.ResetOptions{Mode: git.HardReset}) // census: git.reset-hard; hazard.untracked-reset
}

func resetSome(w *git.Worktree, names []string) {
	w.Reset(&git.ResetOptions{Mode: git.HardReset, Files: names}) // census: git.reset-hard
}

func dropProject(ctx context.Context, c *s3.Client, name string) {
	prefix := path.Join("projects", name)
	c.ListObjectsV2(ctx, &s3.ListObjectsV2Input{Prefix: &prefix})
	c.DeleteObjects(ctx, &s3.DeleteObjectsInput{}) // census: object.delete-many; hazard.open-prefix
}

func dropFolder(ctx context.Context, c *s3.Client, name string) {
	prefix := path.Join("projects", name) + "/"
	c.ListObjectsV2(ctx, &s3.ListObjectsV2Input{Prefix: &prefix})
	c.DeleteObjects(ctx, &s3.DeleteObjectsInput{}) // census: object.delete-many
}

func dropUser(ctx context.Context, c *redis.Client, id string) {
	c.Del(ctx, c.Keys(ctx, "user:"+id+"*").Val()...) // census: kv.delete-many; hazard.open-prefix
}

func dropUserOnly(ctx context.Context, c *redis.Client, id string) {
	c.Del(ctx, c.Keys(ctx, "user:"+id+":*").Val()...) // census: kv.delete-many
}

type invoice struct{ ID int }

func dropInvoice(db *gorm1.DB, number string) {
	id, _ := strconv.Atoi(number)
	db.Delete(&invoice{ID: id}) // census: sql.delete-all; hazard.empty-filter
}

func dropKnownInvoice(db *gorm1.DB, id int) {
	if id != 0 {
		db.Delete(&invoice{ID: id}) // census: sql.delete-all
	}
}

func dropSelected(ctx context.Context, c core.CoreV1Interface, selector string) {
	c.Pods("a").DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: selector}) // census: kube.delete-many; hazard.empty-filter
	if selector != "" {
		c.Pods("b").DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: selector}) // census: kube.delete-many
	}
}

type tenantCache struct {
	conn   *redis.Client
	tenant string
}

func (c tenantCache) get(ctx context.Context, key string) { c.conn.Get(ctx, c.tenant+":"+key) }

func (c tenantCache) clear(ctx context.Context) {
	c.conn.FlushDB(ctx) // census: kv.delete-all; hazard.shared-flush
}

type wholeCache struct{ conn *redis.Client }

func (c wholeCache) get(ctx context.Context, key string) { c.conn.Get(ctx, key) }

func (c wholeCache) clear(ctx context.Context) {
	c.conn.FlushDB(ctx) // census: kv.delete-all
}

func dropEverySecret(ctx context.Context, c core.CoreV1Interface) {
	list, _ := c.Secrets(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	for _, s := range list.Items {
		c.Secrets(s.Namespace).Delete(ctx, s.Name, metav1.DeleteOptions{}) // census: kube.delete-many; hazard.all-namespaces
	}
}

func dropOwnSecrets(ctx context.Context, c core.CoreV1Interface) {
	list, _ := c.Secrets(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	for _, s := range list.Items {
		if s.Labels["owner"] == "us" {
			c.Secrets(s.Namespace).Delete(ctx, s.Name, metav1.DeleteOptions{}) // census: kube.delete-many
		}
	}
}
