#!/bin/bash
# asked.sh TITLE STAGE: prints the flags for "compile" or "link" in the note
# "tried TITLE" of the file "said". Fails if there are none.
sed -n "s/.*note: tried $1.*; $2 with \([^;]*\).*/\1/p" said | grep -m 1 .
