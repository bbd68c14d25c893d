// Package guard removes and replaces files without destroying data that the
// program does not own.
//
// A [Root] is a handle on one directory. Its verbs take slash-separated names
// below that directory and keep four promises:
//
//   - Prove or preserve. Content is destroyed only when it is proven to be the
//     program's own. Otherwise it stays, or moves to a place that is named.
//   - Touch only the target. No link is followed.
//   - Tell the truth. Each verb returns a [Verdict]. The error is nil only if
//     the verb did what was asked, so checking the error is enough.
//   - Fail closed. An unreadable state or a missing system call means preserve.
//
// Two jobs need no Root: [WriteFile] creates or replaces one file, and [Own] claims
// a directory, such as a cache, whose content the program may then remove.
//
// Linux has every verb. On macOS and Windows a verb that the system cannot
// perform safely fails with [errors.ErrUnsupported], and on other systems
// [Open] does.
package guard
