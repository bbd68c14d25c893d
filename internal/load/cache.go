package load

import "go/token"

// A Cache lets workspaces that are opened one after another, such as two
// revisions of a repository, share the work on their dependencies. The files of
// those must not change while it is in use.
type Cache struct {
	fset         *token.FileSet
	dependencies map[string]*dependency // by directory
}

// NewCache returns an empty Cache.
func NewCache() *Cache {
	return &Cache{fset: token.NewFileSet(), dependencies: make(map[string]*dependency)}
}

// dependency returns the package in dir. Its types are kept with the imports that
// they were checked against, so they serve only where those are the same.
func (c *Cache) dependency(dir string, std bool) *dependency {
	if c.dependencies[dir] == nil {
		c.dependencies[dir] = &dependency{dir: dir, std: std}
	}
	return c.dependencies[dir]
}
