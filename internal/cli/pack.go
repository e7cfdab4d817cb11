package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

func (a *app) packCommand() *cobra.Command {
	var asJSON, onlyList bool
	cmd := &cobra.Command{
		Use:   "pack [NAME]",
		Short: "Make what is missing from the config's packs of puzzles with no date",
		Long: `Make every puzzle that the config's packs lack, or that the pack NAME does, after migrating the database.
After an interruption just run it again. It prints the packs, and exits 1 if a section cannot have its count.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("series") {
				return exit.Usagef("a pack belongs to no series: leave out --series")
			}
			name := strings.Join(args, "")
			n := needs{upgrade: !onlyList, asStored: true, only: store.Main}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				var makeErr error
				if !onlyList {
					makeErr = s.makePacks(ctx, name)
				}
				if makeErr != nil && !errors.Is(makeErr, exit.ErrReported) {
					return makeErr
				}
				return cmp.Or(s.printPacks(ctx, name, asJSON), makeErr)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().BoolVar(&onlyList, "list", false, "list the packs, and make nothing")
	return cmd
}

// makePacks makes the config's pack of that name, or all of them.
func (s *session) makePacks(ctx context.Context, name string) (failure error) {
	packs := slices.DeleteFunc(slices.Clone(s.config.Packs), func(pack series.Pack) bool {
		return name != "" && pack.Name != name
	})
	if len(s.config.Packs) == 0 {
		return exit.Usagef(
			"the config has no packs: add the key packs, as docs/guides/packs.md shows, and give --config",
		)
	} else if len(packs) == 0 {
		return exit.Usagef("the config has no pack %.40q: see `gridpress pack --list`", name)
	}
	maker, err := pipeline.New(s.store, s.config.Main.Plan, pipeline.Options{Logger: s.logger})
	if err != nil {
		return exit.Usage(err)
	}
	for _, pack := range packs {
		start, progress := time.Now(), s.newProgress("Making "+pack.Name)
		reports, err := maker.MakePack(ctx, pack, pipeline.PackOptions{OnProgress: progress.update})
		progress.clear()
		added, whole := 0, err == nil
		for _, report := range reports {
			added += report.Added
			if report.Err != nil {
				s.complain(fmt.Errorf("pack %s, section %s: %w", pack.Name, report.Name, report.Err))
				failure, whole = exit.ErrReported, false
			}
		}
		if added > 0 {
			s.say("Made and verified %s for %s in %.1f s.", text.Plural(added, "puzzle"), pack.Name,
				time.Since(start).Seconds())
		} else if whole {
			s.say("Nothing to make: %s is whole.", pack.Name)
		}
		if err != nil {
			return fmt.Errorf("pack %s: %w", pack.Name, err)
		}
	}
	return failure
}

func (s *session) printPacks(ctx context.Context, name string, asJSON bool) error {
	stored, err := s.store.Packs(ctx)
	if err != nil {
		return err
	}
	var packs []wire.Pack
	for _, pack := range s.withConfigured(stored) {
		if name == "" || pack.Name == name {
			packs = append(packs, fromstore.Pack(pack))
		}
	}
	switch {
	case len(packs) == 0 && name != "":
		return fmt.Errorf("there is no pack %.40q", name)
	case len(packs) == 0:
		s.say("There are no packs.")
		return nil
	case asJSON:
		return printEach(s.app, packs, true, func(pack wire.Pack) any { return pack }, nil)
	}
	return s.print(packTable(packs))
}

// withConfigured adds what the config asks for and no run has stored yet.
func (s *session) withConfigured(packs []store.Pack) []store.Pack {
	for _, configured := range s.config.Packs {
		i := slices.IndexFunc(packs, func(pack store.Pack) bool { return pack.Name == configured.Name })
		if i < 0 {
			i, packs = len(packs), append(packs, store.Pack{Name: configured.Name, Title: configured.Heading()})
		}
		pack := &packs[i]
		for _, section := range configured.Sections {
			j := slices.IndexFunc(pack.Sections, func(stored store.Section) bool { return stored.Name == section.Name })
			if j < 0 {
				forms, _ := section.Forms(s.config.Main.Plan) // the config was checked as it was read
				j, pack.Sections = len(pack.Sections), append(pack.Sections, store.Section{Slot: forms[0]})
			}
			pack.Sections[j].Wanted = section.Count
		}
	}
	return packs
}

func packTable(packs []wire.Pack) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PACK\tSECTION\tKIND\tLEVEL\tPUZZLES\tEFFORT")
	for _, pack := range packs {
		for _, s := range pack.Sections {
			count, effort := fmt.Sprint(s.Count), "-"
			if s.Count < s.Wanted {
				count += fmt.Sprint(" of ", s.Wanted)
			}
			if s.Count > 0 {
				effort = fmt.Sprintf("%.1f to %.1f", s.FirstEffort, s.LastEffort)
			}
			fmt.Fprintf(table, "%s\t%s\t%s %d×%[4]d\t%s\t%s\t%s\n",
				pack.Name, plain(s.Name), s.Variant, s.Size, s.Level, count, effort)
		}
	}
	_ = table.Flush() // into a string
	return out.String()
}

// auditPacks audits every stored pack.
func (s *session) auditPacks(ctx context.Context, asJSON bool) error {
	packs, err := s.store.Packs(ctx)
	if err != nil {
		return err
	}
	toJSON := func(f pipeline.PackFinding) any {
		return wire.PackFinding{ID: f.ID(), Pack: f.Pack, Section: f.Section, Number: f.Number, Problem: f.Problem}
	}
	toText := func(f pipeline.PackFinding) string { return plain(f.ID()+": "+f.Problem) + "\n" }
	var failure error
	for _, pack := range packs {
		findings, auditErr := s.pipeline.AuditPack(ctx, pack)
		if err := cmp.Or(printEach(s.app, findings, asJSON, toJSON, toText), auditErr); err != nil {
			return err
		}
		s.app.say("Audited %s in the pack %s: %s.",
			text.Plural(pack.Count(), "puzzle"), pack.Name, text.Plural(len(findings), "finding"))
		if len(findings) > 0 {
			failure = exit.ErrReported
		}
	}
	return failure
}

// checkPack sees that an export has a span or a pack, and for a pack no flag that is about days.
func (f *exportFlags) checkPack(args []string, given func(flag string) bool) error {
	switch {
	case f.Pack == "" && len(args) == 0:
		return errors.New("export needs a SPAN of days, or --pack NAME")
	case given("pack") && len(args) > 0:
		return errors.New("--pack takes the place of a SPAN: give only one of them")
	case f.Pack == "":
		return nil
	}
	for _, flag := range []string{"series", "unreleased", "lock", "for"} {
		if given(flag) {
			return fmt.Errorf("--%s is for days, and not for a pack", flag)
		}
	}
	return nil
}

func (f *exportFlags) exportPack(ctx context.Context, s *session) error {
	source := export.Source{Series: s.series, Store: s.store}
	report, err := export.Run(ctx, export.Job{Source: source, Options: f.Options, Path: f.out})
	if errors.As(err, new(export.UsageError)) {
		return exit.Usage(err)
	} else if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		s.say("warning: %s", plain(warning))
	}
	s.say("Exported %s of the pack %s to %s.", text.Plural(report.Puzzles, "puzzle"), f.Pack, f.out)
	if report.Cover != nil {
		s.say("%v", report.Cover)
	}
	return nil
}
