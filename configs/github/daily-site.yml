# Publishes a daily Sudoku site on GitHub Pages. Copy it to .github/workflows/ in your own copy of gridpress.
# The branch `site` is all the state that there is. A gridpress.yaml at the top, if you add one, is the config.
name: Daily site

on:
  # GitHub starts scheduled jobs late, or not at all, so there are three tries. One with nothing to do changes nothing.
  # The hours are in UTC: with another timezone, put the first just after its midnight.
  schedule:
    - cron: "7 0,2,6 * * *"
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

# Two runs at once would make two different puzzles for one day.
concurrency:
  group: daily-site
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      - name: Build gridpress
        run: make build postgres

      - name: Fetch the site
        run: |
          # If the listing fails, so does the job: it must never take that for a first run.
          branch=$(git ls-remote --heads origin refs/heads/site)
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin refs/heads/site
            git worktree add --detach site FETCH_HEAD
          else
            git worktree add --detach --no-checkout site
            git -C site symbolic-ref HEAD refs/heads/site
          fi

      - id: pages
        uses: actions/configure-pages@v5

      - name: Publish
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          if [ -f gridpress.yaml ]; then export GRIDPRESS_CONFIG=gridpress.yaml; fi
          bin/gridpress publish site --base-url "$BASE_URL"

      # A run that fails for one day or series still leaves a whole site. It is saved before any reader sees it.
      - name: Save the site
        id: save
        if: ${{ !cancelled() && hashFiles('site/index.html') != '' }}
        working-directory: site
        run: |
          git add --all
          if ! git diff --cached --quiet; then
            git -c user.name=gridpress -c user.email=gridpress@example.invalid commit --quiet -m "Publish $(date -u +%F)"
            git push origin HEAD:refs/heads/site
          fi

      - id: upload
        if: ${{ !cancelled() && steps.save.outcome == 'success' }}
        uses: actions/upload-pages-artifact@v4
        with:
          path: site

      - id: deploy
        if: ${{ !cancelled() && steps.upload.outcome == 'success' }}
        uses: actions/deploy-pages@v4
