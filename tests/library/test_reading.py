"""hbs_verify_from: its reads and verdicts on the PC, and its RAM and cycles on the core."""

import pytest

from hbsm4 import build as firmware
from hbsm4 import variants
from hbsm4.bench import samples
from hbsm4.platforms.qemu import run_program
from tests.library import host
from tests.marks import full


def reads_of(tmp_path, params, public_key, signature, message, stride=1):
    parts = (public_key, signature, message)
    (tmp_path / "input").write_bytes(b"".join(parts))
    program = host.build("programs/reading.c", f"{host.PLAIN} -DHBS_HARDENED")
    with (tmp_path / "input").open("rb") as stream:
        return int(host.run(program, params, *map(len, parts), stride, stdin=stream))


@pytest.mark.parametrize(
    ("name", "stride"),
    [
        ("lms-sha256-w16-h5", 1),
        ("hss-sha256-n192-w4-h9-d3", 1),
        ("lms-sha256-w2-h2,lms-sha256-w16-h3", 1),
        ("xmssmt-robust-sha256-w16-h4-d2", 1),
        ("xmss-wotsc-sha256-w16-h5-s480-z0", 1),
        ("xmss-cs-shake256-w16-h2", 1),
        ("slhdsa-sha2-128s", 5),
        full("slhdsa-sha2-128s", 1),
        full("slhdsa-shake-256f", 1),
        full("slhdsa-haraka-128s", 7),
    ],
)
def test_each_byte_is_read_once_and_no_failed_read_verifies(tmp_path, name, stride):
    variant = variants.parse(name)
    sample = samples.signed(variant, 0, 700)
    inputs = sample.public_key, sample.signature, sample.message
    reads = reads_of(tmp_path, host.set_argument(name), *inputs, stride)
    assert reads > sum(map(variant.chains, range(variant.layers)))


MEASURED = """
#include <string.h>
#include "hal.h"
#include "hbs/verify.h"
static const uint8_t key[] = {%s}, signature[] = {%s}, message[] = {%s};
static uint64_t last_read, longest_gap;
static int read(void *from, size_t offset, uint8_t *out, size_t length) {
    memcpy(out, (const uint8_t *)from + offset, length);
    return 0;
}
static int timed_read(void *from, size_t offset, uint8_t *out, size_t length) {
    const uint64_t now = hal_get_time();
    longest_gap = now - last_read > longest_gap ? now - last_read : longest_gap;
    last_read = now;
    return read(from, offset, out, length);
}
__attribute__((noinline)) static int from(int (*how)(void *, size_t, uint8_t *, size_t)) {
    const hbs_source sources[] = {{how, (void *)signature, sizeof signature},
                                  {how, (void *)message, sizeof message}};
    return hbs_verify_from(NULL, key, sizeof key, &sources[0], &sources[1]);
}
int main(void) {
    volatile uint32_t *top = __builtin_frame_address(0), *low = top - 2048;
    const uint64_t start = hal_get_time();
    int status = crypto_sign_verify(signature, sizeof signature, message, sizeof message, key);
    const uint64_t middle = hal_get_time();
    status |= from(read);
    const uint64_t end = hal_get_time();
    __asm__ volatile("mov %%0, sp" : "=r"(top));
    for (volatile uint32_t *word = low; word < top; word++) { *word = 0xDEADBEEF; }
    status |= from(read);
    while (*low == 0xDEADBEEF) { low++; }
    last_read = hal_get_time();
    status |= from(timed_read);
    const uint32_t figures[] = {middle - start, end - middle, 4 * (top - low), longest_gap};
    hal_send(figures, sizeof figures);
    return status;
}
"""


def on_the_core(plugin, folder, name, impl):
    """The cycles from memory and through reads, the RAM in all, and the longest gap."""
    sample, source = samples.signed(variants.parse(name), 0), folder / "measured.c"
    inputs = sample.public_key, sample.signature, sample.message
    source.write_text(MEASURED % tuple(", ".join(map(str, each)) for each in inputs))
    scheme = firmware.Scheme(name, impl, cflags=("-DHBS_VERIFY_ONLY",))
    output = run_program(firmware.build([source], scheme), arguments=plugin.qemu_arguments())
    assert output.status == 0
    memory, reading, stack, gap = memoryview(output.messages[0]).cast("I")
    return memory, reading, stack + firmware.footprint(scheme, ["hbs_verify_from"]).static_ram, gap


# Of each kind of approved set, the one with the most chains, layers and state.
LARGEST = ["slhdsa-sha2-256f", "slhdsa-shake-256f", "slhdsa-sha2-192s", "hss-sha256-w2-h40-d8"]
LARGEST += ["hss-shake256-w2-h40-d8", "xmssmt-robust-sha256-w16-h60-d12", "lms-sha256-w256-h10"]
LARGEST += ["xmssmt-robust-shake256-w16-h20-d2", "lms-sha256-n192-w2-h25"]


@pytest.mark.parametrize("name", [LARGEST[0], *map(full, LARGEST[1:])])
def test_an_approved_set_verifies_in_2_kib_and_3_percent_more_cycles(plugin, tmp_path, name):
    assert variants.parse(name).status == "approved"
    memory, reading, ram, _ = figures = on_the_core(plugin, tmp_path, name, "m4small")
    print(name, figures)
    assert 300 < ram <= 2048
    assert reading <= 1.03 * memory


@pytest.mark.full
@pytest.mark.parametrize("impl", ["ref", "m4", "m4compact", "m4small"])
@pytest.mark.parametrize(
    "name", ["lms-sha256-w16-h10", "xmss-robust-sha256-w16-h10", "slhdsa-sha2-128s"]
)
def test_every_implementation_reads(plugin, tmp_path, name, impl):
    memory, reading, _, gap = figures = on_the_core(plugin, tmp_path, name, impl)
    print(name, impl, figures)
    assert reading <= 1.03 * memory
    assert gap < memory / 10
