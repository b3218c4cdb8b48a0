packages:
  # The root is listed so that changesets versions `unclash` with the rest.
  - .
  - apps/*
  - packages/*
  - tooling/*

# Both ship their binaries inside their packages; their install scripts are not needed.
allowBuilds:
  esbuild: false
  webgpu: false

# Development tools are declared once, in tooling/dev, and hoisted so that every package can run them.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@types/node"
  - "@unclash/mesh"
  - "@unclash/testkit"
  - "@webgpu/types"
  - esbuild
  - fast-check
  - mitata
  - pnpm
  - tsx
  - turbo
  - typescript
  - vitest
  - webgpu
