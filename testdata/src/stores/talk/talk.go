// Package talk only speaks of statements.
package talk

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"
)

var risky = []string{"DROP TABLE", "DELETE FROM", "TRUNCATE"}

type command struct{ Name, Short string }

var commands = []command{{"drop table support", "DROP TABLE notes"}}

func register(title string) {}

func Talk(query string) error {
	log.Print("DROP TABLE notes")
	fmt.Println("DELETE FROM notes;")
	register("delete from cache")
	http.HandleFunc("DELETE /notes", nil)
	if strings.HasPrefix(query, "DELETE FROM notes") || query == "TRUNCATE notes" {
		return errors.New("DELETE FROM notes is not allowed")
	}
	return nil
}
