// Package entity has the shape of what ent generates.
package entity

import "entgo.io/ent"

type (
	Hook          = ent.Hook
	Predicate     func()
	NoteClient    struct{}
	NoteDelete    struct{ hooks, more []Hook }
	NoteDeleteOne struct{ many *NoteDelete }
)

func (*NoteClient) Delete() *NoteDelete            { return nil }
func (*NoteClient) DeleteOneID(int) *NoteDeleteOne { return nil }

func (d *NoteDelete) Where(...Predicate) *NoteDelete { return d }
func (*NoteDelete) Exec() error                      { return nil }

func IDEQ(int) Predicate       { return nil }
func OwnerEQ(string) Predicate { return nil }
