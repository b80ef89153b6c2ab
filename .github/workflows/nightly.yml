name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read

defaults:
  run:
    shell: bash

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install tox
      - run: tox -e nightly -- --shard "$SHARD/4" --out "night/$SHARD"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: night/
          retention-days: 2

  device:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        backend:
          - hexagon
          - onnxruntime:webgpu
          - litert:gpu
          - ncnn
          - ncnn:vulkan
          - ncnn:vulkan16
          - paddlelite
          - torchvision
          - tosa
          - tflite-micro
          - tvm
          - opencv@arm64
          - onnxruntime@arm64
          - litert@arm64
    env:
      BACKEND: ${{ matrix.backend }}
      # An artifact's paths may hold no colon.
      FOLDER: night/device-${{ strategy.job-index }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install tox
      - run: tox -e install -- "$BACKEND"
      - run: tox -e nightly-device -- -b "$BACKEND" --out "$FOLDER"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-device-${{ strategy.job-index }}
          path: night/
          retention-days: 2

  route:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        backend:
          - torch+compile
          - torch+decomposed
          - torch+onnx
          - torch+onnx:exporter=torchscript
          - torch+onnx:opset=10
          - tensorflow+xla
          - tensorflow+litert
          - openvino+onnx
          - onnxruntime+dynamic
          - onnxruntime+graph
    env:
      BACKEND: ${{ matrix.backend }}
      FOLDER: night/route-${{ strategy.job-index }}
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install tox
      - run: tox -e nightly-route -- -b "$BACKEND" --out "$FOLDER"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-route-${{ strategy.job-index }}
          path: night/
          retention-days: 2

  merge:
    needs: [shard, device, route]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install tox
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: night
          merge-multiple: true
      - name: Merge the shards
        run: tox -e merge -- night
      - name: Fetch the previous night
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          for id in $(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status completed \
              --limit 7 --json databaseId --jq '.[].databaseId'); do
            if gh run download "$id" --name night --dir previous; then break; fi
          done
      - name: Diff against the previous night
        if: ${{ !cancelled() && hashFiles('previous/*/run.json') != '' }}
        run: tox -qq -e diff -- previous night | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Job summary
        if: ${{ !cancelled() }}
        run: sed '/^## Tolerance/,$d' night/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: night
          path: night/
