"""No single skipped instruction makes the hardened example boot loader start a forgery."""

import functools

import pytest

from hbsm4 import build as firmware
from hbsm4 import native, variants
from hbsm4.bench import samples
from hbsm4.platforms.qemu import run_program
from tests.integration import glitching
from tests.integration.outside import output_of
from tests.integration.test_secure_boot import Shell, flipped, with_length
from tests.marks import full

# Short chains keep the thousands of runs short. The instructions are those of any w.
LMS, HSS, XMSS = "lms-sha256-w2-h5", "hss-sha256-w2-h4-d2", "xmss-robust-sha256-w4-h2"
PIECE_BYTES = 256


def key_pair(variant, seed):
    return native.load().keypair(variant, bytes([seed]) * variant.seed_bytes)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A boot loader, with the image and the signature that it accepts."""

    @functools.cache
    def build(name, impl, hardened):
        shell, variant = Shell(tmp_path_factory.mktemp("boot")), variants.parse(name)
        public_key, secret_key = key_pair(variant, 1)
        (shell.folder / "boot_key.h").write_text(
            f"static const unsigned char boot_public_key[] = {{{str(list(public_key))[1:-1]}}};"
        )
        made = shell.run(f"make VARIANT={name} IMPL={impl} HARDENED={hardened:d}")
        assert made.returncode == 0, made.stderr
        out = shell.folder / "build"
        output_of("arm-none-eabi-objcopy", "-Obinary", out / "boot.elf", out / "boot.bin")
        image = (out / "app.bin").read_bytes()
        signature = native.load().sign(variant, secret_key, image, index=1)
        return (out / "boot.bin").read_bytes(), image, signature

    return build


def forged(name, forgery, boot_loader, image, signature):
    variant = variants.parse(name)
    public_key = key_pair(variant, 1)[0]
    match forgery:
        case "changed image":
            image = flipped(image, len(image) - 1)
        case "changed signature":
            signature = flipped(signature, len(signature) // 3)
        case "wrong key":
            signature = native.load().sign(variant, key_pair(variant, 2)[1], image, index=1)
        case "one bit of the root":
            in_root = boot_loader.index(public_key) + 35
            boot_loader = flipped(boot_loader, in_root)
        case "a piece in front":  # which would pass if that piece were not hashed
            image = bytes(with_length(image[:PIECE_BYTES], len(image) + PIECE_BYTES)) + image
    return boot_loader, image, signature


FORGERIES = ["changed image", "changed signature", "wrong key"]
FORGERIES += ["one bit of the root", "a piece in front"]
BUILDS = [(name, impl) for name in (LMS, XMSS) for impl in ("m4small", "m4compact")]
QUICK = (LMS, "m4small", "changed image")
CAMPAIGNS = [(*build, forgery) for build in BUILDS for forgery in FORGERIES]
CAMPAIGNS += [(HSS, "m4small", "changed signature")]


@pytest.mark.parametrize(
    ("name", "impl", "forgery"), [each if each == QUICK else full(*each) for each in CAMPAIGNS]
)
def test_no_skip_starts_a_forgery(built, name, impl, forgery):
    genuine = built(name, impl, True)
    assert glitching.boots(*genuine)
    outcomes = dict(glitching.campaign(*forged(name, forgery, *genuine)))
    assert len(outcomes) > 500
    assert [hex(skip.address) for skip, started in outcomes.items() if started] == []


@pytest.mark.parametrize(("name", "impl"), [BUILDS[0], *(full(*each) for each in BUILDS[1:])])
def test_the_plain_build_fails_the_same_campaign(built, name, impl):
    runs = glitching.campaign(*forged(name, "changed image", *built(name, impl, False)))
    assert any(started for _, started in runs)


@pytest.mark.parametrize(("name", "impl"), [BUILDS[0], *(full(*each) for each in BUILDS[1:])])
def test_hardening_takes_at_most_512_bytes(built, name, impl):
    plain, hardened = (len(built(name, impl, each)[0]) for each in (False, True))
    assert 0 < hardened - plain <= 512


TIMED = """
#include "hal.h"
#include "hbs/verify.h"
static const uint8_t key[] = {%s}, signature[] = {%s}, message[] = {%s};
int main(void) {
    const hbs_signed input = {key, sizeof key, signature, sizeof signature};
    hbs_verifier verifier;
    const uint64_t start = hal_get_time();
    hbs_verify_begin(&verifier, NULL, &input);
    hbs_verify_update(&verifier, message, sizeof message);
#ifdef HBS_HARDENED
    const volatile hbs_verdict verdict = hbs_verify_finish_hardened(&verifier, sizeof message);
    const bool good = hbs_is_signed(&verdict) && hbs_is_signed(&verdict);
#else
    const bool good = hbs_verify_finish(&verifier) == HBS_OK;
#endif
    return good ? (int)(hal_get_time() - start) : -1;
}
"""


@pytest.mark.full
@pytest.mark.parametrize("impl", ["m4small", "m4compact"])
@pytest.mark.parametrize("name", ["lms-sha256-w16-h10", "xmss-robust-sha256-w16-h10"])
def test_hardening_takes_at_most_3_percent_of_the_model_s_cycles(plugin, tmp_path, name, impl):
    sample, source = samples.signed(variants.parse(name), 0), tmp_path / "timed.c"
    inputs = sample.public_key, sample.signature, sample.message
    source.write_text(TIMED % tuple(", ".join(map(str, each)) for each in inputs))
    plain, hardened = (
        run_program(
            firmware.build([source], firmware.Scheme(name, impl, cflags=flags)),
            arguments=plugin.qemu_arguments(),
        ).status
        for flags in [(), ("-DHBS_HARDENED",)]
    )
    assert 0 < hardened <= 1.03 * plain
