# Copy to .github/workflows/ in a repository that has bataille-navale in its package.json.
# It fails a pull request that makes the strategy slower or weaker than on its base.
name: Strategy gate

on: pull_request

permissions:
  contents: read

env:
  STRATEGY: mine.ts
  RULES: bataille

defaults:
  run:
    shell: bash
    working-directory: head

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          path: head
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # Each tree gets its own dependencies, so that a change in one of them is judged too.
      - name: Install
        run: |
          install() { npm ci --allow-git=root; npm run build --if-present; }
          install
          cd ../base
          if [ -e package-lock.json ]; then install; fi
      - name: Speed
        run: |
          if [ -e "../base/$STRATEGY" ]; then
            npx --no -- bataille bench --strategy "./$STRATEGY" --rules "$RULES" --against ../base
          fi
      - name: Strength
        if: ${{ !cancelled() }}
        run: |
          if [ -e "../base/$STRATEGY" ]; then
            npx --no -- bataille compare "base=../base/$STRATEGY" "head=./$STRATEGY" --rules "$RULES" \
              -n 200k --until-decided --baseline base --fail-if-worse --markdown | tee -a "$GITHUB_STEP_SUMMARY"
          else
            echo "The base has no $STRATEGY to compare with, so it is only checked." | tee -a "$GITHUB_STEP_SUMMARY"
            npx --no -- bataille check "./$STRATEGY" --rules "$RULES"
          fi
