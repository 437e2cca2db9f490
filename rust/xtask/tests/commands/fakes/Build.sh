#!/bin/sh
echo "Build $*" >>"$SCRATCH/calls.txt"
[ "$FAULT" != build-fails ]
