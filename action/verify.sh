#!/bin/sh
# Runs verify and, given a base, diff. The inputs are split into words, and no shell reads them.
set -euf

# Only diff knows --allow-delete, so it is taken out of the arguments that both get.
set -- "--pull=$INPUT_PULL" "--strict=$INPUT_STRICT"
allowed=$INPUT_ALLOW_DELETE
previous=
for word in $INPUT_ARGS; do
  case $previous,$word in
    --allow-delete,*) allowed="$allowed $word" ;;
    *,--allow-delete=*) allowed="$allowed ${word#*=}" ;;
    *,--allow-delete) ;;
    *) set -- "$@" "$word" ;;
  esac
  previous=$word
done

verified=0
fluxgate verify --format github "$@" -- "$INPUT_PATH" || verified=$?
[ -n "$INPUT_BASE" ] || exit "$verified"

# Whatever verify said: it exits 2 for one chart that cannot be pulled, and a deletion must not hide behind that.
for object in $allowed; do
  set -- "$@" "--allow-delete=$object"
done
compared=0
fluxgate diff "--base=$INPUT_BASE" --format markdown "$@" -- "$INPUT_PATH" >> "$GITHUB_STEP_SUMMARY" || compared=$?
if [ "$compared" -ne 0 ]; then
  fluxgate diff "--base=$INPUT_BASE" --format github "$@" --pull=false -- "$INPUT_PATH" || true
fi
exit $((verified > compared ? verified : compared))
