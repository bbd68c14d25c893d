// Code generated from a grammar. DO NOT EDIT.

package direct

import "os"

//line grammar.y:100
func action(p string) {
	os.Remove(p + ".tmp") // census: fs.remove violation
}
