package rules

// The rules for key-value stores and streams.
const (
	KVDeleteAll  ID = "kv.delete-all"
	KVDeleteMany ID = "kv.delete-many"
	KVDeleteOne  ID = "kv.delete-one"
)

func kvRules() []Rule {
	return []Rule{{
		ID:      KVDeleteAll,
		Since:   2,
		Summary: "empties a database, or deletes a bucket or a stream",
		Detail: "Covers Redis's `FLUSHALL` and `FLUSHDB` from Go, Lua or `redis-cli`, bbolt's `DeleteBucket`, badger's `DropAll`, and deleting" +
			" or purging a stream or a bucket of NATS.",
		Remedy: "Delete only the keys under this program's prefix, or approve it with a reason that says why nothing else is stored there.",
		Bad: `func resetCache() error {
	return exec.Command("redis-cli", "FLUSHALL").Run()
}`,
		Good: `func resetCache(key string) error {
	return exec.Command("redis-cli", "DEL", key).Run()
}`,
	}, {
		ID:      KVDeleteMany,
		Since:   2,
		Summary: "deletes the keys of a list, a range or a prefix",
		Detail: "Covers deletes by prefix or range in etcd, badger and pebble; Redis commands that trim a list, a sorted set or a stream; and " +
			"a delete of listed keys, in Go or in a Lua script.",
		Remedy: "End the prefix with a separator, refuse an empty one, and approve it with a reason.",
		Bad: `func shorten(history string) error {
	return exec.Command("redis-cli", "LTRIM", history, "0", "99").Run()
}`,
		Good: `func show(history string) error {
	return exec.Command("redis-cli", "LRANGE", history, "0", "99").Run()
}`,
	}, {
		ID:      KVDeleteOne,
		Since:   2,
		OptIn:   true,
		Summary: "deletes one key or member",
		Detail: "Covers Redis's `DEL`, `UNLINK`, `HDEL`, `SREM`, `ZREM`, `LREM` and `XDEL`, and `Delete` of bbolt, badger, pebble, etcd and " +
			"NATS.",
		Remedy: "Let the key expire, or approve it with a reason.",
		Bad: `func forget(key string) error {
	return exec.Command("redis-cli", "DEL", key).Run()
}`,
		Good: `func recall(key string) error {
	return exec.Command("redis-cli", "GET", key).Run()
}`,
	}}
}
