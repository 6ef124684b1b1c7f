#!/bin/sh
# Puts the boot loader, an image and its signature into the emulated board's flash, and resets it.
set -eu
case $#,${3-} in
2,) fuse=0 ;;
3,--retire-first-key) fuse=0x52455449 ;;
*)
    echo "usage: $0 IMAGE SIGNATURE [--retire-first-key]" >&2
    exit 2
    ;;
esac

# QEMU would exit with 1 for a missing file, which here means a refused image.
boot_loader=$(dirname "$0")/build/boot.elf
for file in "$boot_loader" "$1" "$2"; do
    if [ ! -f "$file" ]; then
        echo "$0: $file is missing" >&2
        exit 2
    fi
done

# In QEMU's options, a comma is written twice.
load() {
    echo "loader,force-raw=on,addr=$1,file=$(printf %s "$2" | sed 's/,/,,/g')"
}

exec qemu-system-arm -machine mps2-an386 -display none -monitor none -serial stdio -semihosting \
    -kernel "$boot_loader" -device "$(load 0x10000 "$2")" -device "$(load 0x30000 "$1")" \
    -device "loader,addr=0xfffc,data=$fuse,data-len=4"
