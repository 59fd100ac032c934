#!/usr/bin/env bash
# Builds the release archives and their checksums.
# Usage: scripts/release.sh VERSION [FOLDER] [OS/ARCH...]
set -euo pipefail

version=${1:?usage: scripts/release.sh VERSION [FOLDER] [OS/ARCH...]}
[[ $version =~ ^v?[0-9][0-9A-Za-z.+-]*$ ]] || { echo "not a version: $version" >&2; exit 2; }
out=${2:-dist}
targets=("${@:3}")
[ ${#targets[@]} -gt 0 ] || targets=({linux,darwin,windows}/{amd64,arm64})

mkdir -p "$out"
out=$(cd "$out" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$(dirname "$0")/.."

for target in "${targets[@]}"; do
	os=${target%/*} arch=${target#*/}
	name=botd_${version}_${os}_${arch}
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/botd
	cp -R README.md CHANGELOG.md LICENSE docs examples "$stage/$name/"
	if [ "$os" = windows ]; then
		rm -f "$out/$name.zip"
		(cd "$stage" && zip -qr "$out/$name.zip" "$name")
	else
		tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
	fi
	echo "built $name"
done
(cd "$out" && shasum -a 256 "botd_${version}_"* >"botd-$version.sha256")
