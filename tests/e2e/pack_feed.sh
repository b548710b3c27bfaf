#!/usr/bin/env bash
# What heddle pack refuses, which versions it gives, and how it treats a feed that has packages.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture pack
rm -r shop/hazards

pack() { heddle pack -C "$1" --out "$WORK/$2" "${@:3}"; }
refused() { exited "$1" && printed "$2" && test ! -e "$WORK/none"; }
version() { sed -n 's/.*<PackageReference.* Version="\(.*\)".*/\1/p' "$OUTPUT" | xargs; }
sums() { (cd "$WORK/$1" && sha256sum -- *); }
status_in() { unzip -p "$WORK/$1/example.test.money.*.nupkg" validation/example.test.money.json | jq -r .status; }
commit() { git add -A && git -c user.name=test -c user.email=test@example.test commit -qm "$1"; }

heddle pack -C money
check "pack needs a folder" refused 2 "needs --out"
pack money none --package-version 1.2
check "and a whole version" refused 2 'not "1.2"'
heddle pack -C money --out go.mod/feed
check "a folder that cannot be made is known at once" refused 2 "cannot write in go.mod/feed"
pack money none --run TestFormat
check "a filtered run is refused" refused 1 "example.test/money is not validated, but passing: filtered"
pack money none --side go
check "so is a run of one side" refused 1 "Go only"
pack shop none . ./internal/names
check "and a package with no tests that is named" refused 1 "names is not validated, but not-applicable: no tests"
mv money/heddle.waivers .
pack shop none . example.test/money
check "one unvalidated package keeps all from being packed" refused 1 "money is not validated, but infrastructure-blocked: TestAllocations"
check "the command that reruns it does not convert into the feed" not printed "$WORK/none"
mv heddle.waivers money

pack shop first .
first=$(version)
check "a module with no version gets one from its contents" contains "$first" 0.0.0-build-
check "its dependency is not called validated" equal "$(status_in first)" dependency
cp -R . "$WORK/another place"
TZ=Asia/Tokyo pack "$WORK/another place/shop" second .
check "the same inputs give the same bytes" equal "$STATUS $(sums second)" "0 $(sums first)"
pack money first
check "a dependency that is validated later keeps its version, and gains the record" equal "$(status_in first)" validated
before=$(sums first)
pack shop first .
check "which packing its importer again leaves as it is" equal "$STATUS $(version) $(sums first)" "0 $first $before"

git init -q . && commit first && git tag money/v1.4.0 && git tag v9.0.0
heddle pack -C money --out feed
check "a checkout has the version of its tag" equal "$(version)" 1.4.0
mv money/feed "$WORK/tagged" && before=$(sums tagged)
sed -i 's/cents + 50/cents + 49/' money/money.go
pack money tagged --package-version v1.4.0
check "other code never takes a version that the feed has" refused 1 "differs in its lib/net10.0/example.test.money.dll"
check "and the feed is as it was" equal "$(sums tagged)" "$before"
rm money/LICENSE
pack money tagged
check "a changed checkout does not have its tag's version" contains "$(version)" 0.0.0-build-
check "a missing licence is a warning" printed "has no licence file"

git checkout -q money
sed -i '/^replace/d; s/v0.0.0/v1.7.0/' shop/go.mod
mkdir -p "$WORK/proxy/example.test/money/@v"
cp money/go.mod "$WORK/proxy/example.test/money/@v/v1.7.0.mod"
echo '{"Version": "v1.7.0"}' >"$WORK/proxy/example.test/money/@v/v1.7.0.info"
git archive --prefix example.test/money@v1.7.0/ -o "$WORK/proxy/example.test/money/@v/v1.7.0.zip" HEAD:money
export GOPROXY=file://$WORK/proxy GOMODCACHE=$WORK/modules GONOSUMDB=example.test
go -C shop mod tidy
pack shop released . --package-version 3.0.0
check "a released dependency has its own version" ls "$WORK"/released/example.test.{money.1.7.0,shop.3.0.0}.nupkg

go -C shop mod edit -replace example.test/money=../money
mkdir money/back && printf 'package back\n\nimport _ "example.test/shop/internal/names"\n' >money/back/back.go
mv shop/internal/names shop/names && sed -i 's,internal/names,names,' shop/shop.go money/back/back.go
printf 'package shop\n\nimport _ "example.test/money/back"\n' >shop/back.go
pack shop none .
check "modules that import each other are refused" refused 1 "depend on each other"
