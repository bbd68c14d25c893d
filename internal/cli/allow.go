package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/site"
)

// bareFunc is the value of a --func that has no "=NAME".
const bareFunc = "NAME"

func (a *app) allowCommand() *cobra.Command {
	var flags editFlags
	var q approve.Request
	var reason string
	cmd := &cobra.Command{
		Use:   "allow FILE:LINE[:COL]... [packages]",
		Short: "Approve a site, or declare data disposable, with a reason",
		Long: `Allow writes an [[allow]] entry for a violation, or promotes its debt. The entry
pins the call, the source of its target and its checks: if those change, the
approval ends. Read the change, then keep the entry with --repin or give a new
--reason. Under policy version 2, one place takes all the rules of a call.

With --under or --name it writes a [[disposable]] instead: one statement that a
directory or a kind of file may go, in place of the entries of all its sites.`,
		Example: `  destructlint allow store/gc.go:41 --reason "Only holds rebuilt thumbnails."
  destructlint allow store/gc.go:41 --rule hazard.parent-dir --reason "The parent is ours too."
  destructlint allow --func 'store.(*GC).Run' --reason "Works only below the cache."
  destructlint allow store/gc.go:44 --repin
  destructlint allow --refresh
  destructlint allow --under example.com/app/paths.CacheDir --reason "Downloaded again on demand."
  destructlint allow --name '*.pid' --reason "Written anew at each start."`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("reason") {
				q.Reason = &reason
			}
			patterns, err := readAllowArgs(&q, args)
			if err != nil {
				return err
			}
			_, err = a.edit(cmd, flags, patterns, fromCensus(func(r *site.Report, v approve.View) (*approve.Plan, error) {
				if err := (filter{rules: q.Rules}).validate(r.Modules); err != nil {
					return nil, err
				}
				return approve.Allow(r, q, v)
			}))
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&reason, "reason", "", "why the site is acceptable, as `text` of three words or more")
	cmd.Flags().StringSliceVar(&q.Rules, "rule", nil, "only sites of these `rules` or families")
	cmd.Flags().StringVar(&q.Func, "func", "", "take all sites of the named `function`, or of the one at FILE:LINE")
	cmd.Flags().Lookup("func").NoOptDefVal = bareFunc
	cmd.Flags().BoolVar(&q.Repin, "repin", false, "give a changed site its old entry, with that reason or as that debt")
	cmd.Flags().BoolVar(&q.Refresh, "refresh", false, "record added checks and new function names; with no FILE:LINE, for every entry")
	cmd.Flags().StringVar(&q.Under, "under", "", "declare disposable all below the directory that this function, field or variable `name` gives")
	cmd.Flags().BoolVar(&q.TrustNames, "trust-names", false, "with --under, take it that no variable name joined to the directory climbs out")
	cmd.Flags().StringVar(&q.Name, "name", "", "declare disposable the single files whose name fits this `pattern`")
	return cmd
}

// readAllowArgs completes q with the places and the function among args, and returns the package patterns.
func readAllowArgs(q *approve.Request, args []string) (patterns []string, err error) {
	if q.Func == bareFunc {
		q.Func, q.WholeFunc = "", true
	}
	for _, arg := range args {
		switch place, isPlace := approve.ParsePlace(arg); {
		case isPlace:
			q.Places = append(q.Places, place)
		case strings.HasSuffix(arg, ".go") || strings.Contains(arg, ".go:"):
			return nil, fmt.Errorf("%q is not a place; write FILE:LINE or FILE:LINE:COL", arg)
		case q.WholeFunc && q.Func == "" && !strings.HasPrefix(arg, ".") && !strings.Contains(arg, "..."):
			q.Func = arg
		default:
			patterns = append(patterns, arg)
		}
	}
	return patterns, q.Check()
}
