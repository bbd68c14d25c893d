package guard

import (
	"errors"
	"strings"
)

// inside runs a verb with the directory as its root, if that is still claimed.
func (o *OwnedDir) inside(verb, child string, do func(*Root) (Verdict, error)) (Verdict, error) {
	r, err := openRoot(o.path)
	if err == nil {
		defer r.Close()
		if err = r.top.ownedBy(o.owner); err == nil {
			return do(r)
		}
	}
	var v Verdict
	if absent(err) {
		v.Outcome, err = Absent, nil
	}
	return finishAt(verb, pathOf(o.path, child), v, err)
}

func validChild(child string) error {
	if parts, err := split(child); err != nil || len(parts) > 1 || notChild(child) || strings.HasPrefix(fold(child), hiddenPrefix) {
		return because(ErrRefused, "%q is not the plain name of a child", child)
	}
	return nil
}

// Remove deletes the file, link or tree child. The name must be a single part: one
// that is empty, "." or "..", or holds a separator, is refused. A missing child is
// no error. It takes [Context] and [Progress].
func (o *OwnedDir) Remove(child string, opts ...Option) (Verdict, error) {
	if err := validChild(child); err != nil {
		return finishAt("remove", pathOf(o.path, child), Verdict{}, err)
	}
	return o.inside("remove", child, func(r *Root) (Verdict, error) { return o.remove(r, child, gather(opts...)) })
}

func (o *OwnedDir) remove(r *Root, child string, how options) (Verdict, error) {
	how.wantBackup = false
	return r.actIfPresent(how.ctx, "remove", child, func(p place) (Verdict, error) {
		if p.is(kindLink) == nil {
			return r.removeLink(child, p, how)
		}
		return r.removal(child, OwnedBy(o.owner), how).run(p)
	})
}

// Empty deletes every child, and keeps the directory and its claim. It leaves what a
// running verb is using. A child that cannot go does not stop the others, and makes
// the verdict Partial or Kept. It takes [Context] and [Progress].
func (o *OwnedDir) Empty(opts ...Option) (Verdict, error) {
	how := gather(opts...)
	return o.inside("empty", ".", func(r *Root) (Verdict, error) {
		children, err := r.top.children()
		errs, v := []error{err}, Verdict{}
		for i := 0; i < len(children) && how.ctx.Err() == nil; i++ {
			if (place{r.top, children[i]}).inUse() {
				continue
			}
			one, err := o.remove(r, children[i], how)
			if errs = append(errs, err); one.Outcome == Removed || one.Outcome == Partial {
				v.Outcome = Partial
			}
		}
		switch err = errors.Join(append(errs, how.ctx.Err())...); {
		case err != nil:
		case v.Outcome == Kept:
			v = Verdict{Outcome: Absent, Reason: "it held nothing to remove"}
		default:
			v = Verdict{Outcome: Removed, Reason: "all that it held is gone, and the directory stays"}
		}
		return r.finish("empty", ".", v, err)
	})
}

// inUse reports whether p has a hidden name whose verb may still be running.
func (p place) inUse() bool {
	l, hidden := p.asLeftover()
	if !hidden {
		return false
	}
	release, _ := l.tryClaim()
	if release != nil {
		release()
	}
	return release == nil
}
