package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
)

func (a *app) languageCommand() *cobra.Command {
	var check string
	cmd := &cobra.Command{
		Use:     "language [TAG]",
		Short:   "List the languages, print one's file, or check a translator's",
		Args:    takes(0, 1),
		Example: "  gridpress language en > it.json\n  gridpress language --check it.json",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch checks := cmd.Flags().Changed("check"); {
			case checks && len(args) > 0:
				return exit.Usagef("--check takes one file, and no tag")
			case checks:
				return a.checkLanguage(check)
			case len(args) > 0:
				return a.printLanguage(args[0])
			}
			return a.listLanguages()
		},
	}
	cmd.Flags().StringVar(&check, "check", "", "list what `FILE` lacks or has wrong, and exit 1 if anything")
	return cmd
}

// configuredPlayer returns the player of the series that is asked for, as the config has it.
func (a *app) configuredPlayer() (series.Player, error) {
	loaded, err := config.Load(a.value(a.configPath))
	if err != nil {
		return series.Player{}, exit.Usage(err)
	}
	name := a.value(a.seriesName)
	for _, s := range append(loaded.Others, loaded.Main) {
		if s.Name == name {
			return s.Player, nil
		}
	}
	if name != "" {
		return series.Player{}, exit.Usagef("the config has no series %.40q", name)
	}
	return loaded.Main.Player, nil
}

func (a *app) listLanguages() error {
	player, err := a.configuredPlayer()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(a.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TAG\tFROM\tOFFERED\tLEFT IN ENGLISH\tNAME")
	catalogues, offered := player.Catalogues(), player.Offered()
	for _, tag := range player.LanguageTags() {
		from, isOffered := "gridpress", "no"
		if _, own := player.Languages[tag]; own {
			from = "your file"
		}
		if _, ok := offered[tag]; ok {
			isOffered = "yes"
		}
		language := catalogues[tag]
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\n", tag, from, isOffered, len(language.Untranslated),
			plain(language.Name))
	}
	return table.Flush()
}

// printLanguage reads no config for a built-in language, as the shell may just have emptied a file that it lists.
func (a *app) printLanguage(tag string) error {
	file, found := i18n.Shipped(tag)
	if !found {
		player, err := a.configuredPlayer()
		if err != nil {
			return err
		}
		if err := player.CheckTag(tag); err != nil {
			return exit.Usage(err)
		}
		file = i18n.Encode(player.Languages[tag])
	}
	_, err := a.Stdout.Write(file)
	return err
}

func (a *app) checkLanguage(path string) error {
	file, err := config.ReadLanguage(path)
	if err != nil {
		return exit.Usage(err)
	}
	var findings []string
	for _, fault := range file.Faults {
		findings = append(findings, fault.Error())
	}
	findings = append(findings, file.Gaps()...)
	for _, finding := range findings {
		fmt.Fprintf(a.Stdout, "%s: %s\n", path, text.Scrub(finding))
	}
	if keys := file.StillEnglish(); len(keys) > 0 {
		fmt.Fprintf(a.Stderr, "%s: sentences that are still as in English: %d, beginning with %s\n",
			path, len(keys), strings.Join(keys[:min(len(keys), 5)], ", "))
	}
	if _, builtIn := i18n.Shipped(file.Tag); builtIn && len(findings) > 0 {
		fmt.Fprintf(a.Stderr, "%s: any message that it lacks comes from the built-in %s\n", path, file.Tag)
	}
	if len(findings) > 0 {
		return exit.ErrReported
	}
	_, err = fmt.Fprintf(a.Stdout, "%s has every message, and no fault\n", path)
	return err
}
