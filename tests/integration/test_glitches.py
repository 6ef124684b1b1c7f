"""No single skipped instruction makes the hardened example boot loader start a forgery."""

import functools
import struct
import subprocess

import pytest

from hbsm4 import build as firmware
from hbsm4 import native, paths, variants
from hbsm4.bench import samples
from hbsm4.platforms.qemu import run_program
from tests.integration import glitching
from tests.integration.outside import output_of
from tests.integration.test_secure_boot import Shell, flipped, with_length
from tests.marks import full

# Short chains keep the thousands of runs short. The instructions are those of any w.
LMS, HSS = "lms-sha256-n128-w2-h1", "hss-sha256-n128-w2-h2-d2"
XMSS = "xmss-robust-sha256-n128-w2-h1"
PIECE_BYTES = 64
RELEASE = "51f10a8541f5"
# A vector table, and a table of zeros: a skipped load there leaves a zero in its register.
IMAGE = bytes(with_length(struct.pack("<II", 0x20010000, 0x30021).ljust(160, b"\0"), 160))
# The library's own hardened calls, each in place of the example's two checks.
OWN_CALL = "board_permit = hbs_verdict_of(check_application, &reason);"
FORMS = {
    "example": OWN_CALL,
    "pieces": f"""
        (void)check_application;
        const hbs_signed input = {{boot_public_key, CRYPTO_PUBLICKEYBYTES, signature_slot,
                                  CRYPTO_BYTES}};
        hbs_verifier verifier;
        (void)hbs_verify_begin(&verifier, NULL, &input);
        for (size_t done = 0; done < application_bytes(); done += {PIECE_BYTES}) {{
            const size_t left = application_bytes() - done;
            hbs_verify_update(&verifier, application_slot + done,
                              left < {PIECE_BYTES} ? left : {PIECE_BYTES});
        }}
        board_permit = hbs_verify_finish_hardened(&verifier, application_bytes());""",
    "reading": """
        (void)check_application;
        int read(void *slot, size_t offset, uint8_t *out, size_t length) {
            __builtin_memcpy(out, (const uint8_t *)slot + offset, length);
            return 0;
        }
        const hbs_source signature = {read, (void *)signature_slot, CRYPTO_BYTES};
        const hbs_source image = {read, (void *)application_slot, application_bytes()};
        board_permit = hbs_verify_from_hardened(NULL, boot_public_key, CRYPTO_PUBLICKEYBYTES,
                                                &signature, &image);""",
}


def key_pair(variant, seed):
    return native.load().keypair(variant, bytes([seed]) * variant.seed_bytes)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A boot loader, with the image and the signature that it accepts."""

    @functools.cache
    def build(name, impl, hardened, form="example", root=None):
        shell, variant = Shell(tmp_path_factory.mktemp("boot"), root), variants.parse(name)
        source = shell.folder / "boot.c"
        assert root or OWN_CALL in source.read_text()
        source.write_text(source.read_text().replace(OWN_CALL, FORMS[form]))
        public_key, secret_key = key_pair(variant, 1)
        (shell.folder / "boot_key.h").write_text(
            f"static const unsigned char boot_public_key[] = {{{str(list(public_key))[1:-1]}}};"
        )
        made = shell.run(f"make VARIANT={name} IMPL={impl} HARDENED={hardened:d}")
        assert made.returncode == 0, made.stderr
        out = shell.folder / "build"
        output_of("arm-none-eabi-objcopy", "-Obinary", out / "boot.elf", out / "boot.bin")
        signature = native.load().sign(variant, secret_key, IMAGE, index=1)
        return (out / "boot.bin").read_bytes(), IMAGE, signature

    return build


def forged(name, forgery, boot_loader, image, signature):
    variant = variants.parse(name)
    public_key = key_pair(variant, 1)[0]
    match forgery:
        case "changed image":
            image = flipped(image, 100)  # one byte, so that one load holds it at any alignment
        case "changed signature":
            signature = flipped(signature, len(signature) // 3)
        case "wrong key":
            signature = native.load().sign(variant, key_pair(variant, 2)[1], image, index=1)
        case "one bit of the root":
            in_root = boot_loader.index(public_key) + (30 if variant.is_lms else 10)
            boot_loader = flipped(boot_loader, in_root)
        case "a piece in front":  # which would pass if that piece were not hashed
            image = bytes(with_length(image[:PIECE_BYTES], len(image) + PIECE_BYTES)) + image
    return boot_loader, image, signature


FORGERIES = ["changed image", "changed signature", "wrong key"]
FORGERIES += ["one bit of the root", "a piece in front"]
BUILDS = [(name, impl) for name in (LMS, XMSS) for impl in ("m4small", "m4compact")]
QUICK = (LMS, "m4small", "example", "changed image")
CAMPAIGNS = [(*build, "example", forgery) for build in BUILDS for forgery in FORGERIES]
CAMPAIGNS += [(HSS, "m4small", "example", "changed signature")]
CAMPAIGNS += [(LMS, "m4small", form, each) for form in ("pieces", "reading") for each in FORGERIES]


def starters(runs):
    return [hex(skip.address) for skip, started in runs if started]


@pytest.mark.parametrize(
    "case", [each if each == QUICK else full(each) for each in CAMPAIGNS], ids=str
)
def test_no_skip_starts_a_forgery(built, case):
    name, impl, form, forgery = case
    genuine = built(name, impl, True, form)
    assert glitching.boots(*genuine)
    runs = list(glitching.campaign(*forged(name, forgery, *genuine)))
    assert len(runs) > 2000
    assert starters(runs) == []


@pytest.mark.full
@pytest.mark.parametrize("impl", ["m4small", "m4compact"])
def test_no_skip_anywhere_in_hashing_the_image_starts_a_forgery(built, impl):
    inputs = forged(LMS, "changed image", *built(LMS, impl, True))
    assert starters(glitching.campaign(*inputs, whole_hash=True, sample=2000)) == []


@pytest.mark.parametrize(("name", "impl"), [BUILDS[0], *(full(*each) for each in BUILDS[1:])])
def test_the_plain_build_fails_the_same_campaign(built, name, impl):
    runs = glitching.campaign(*forged(name, "changed image", *built(name, impl, False)))
    assert any(started for _, started in runs)


@pytest.mark.full
def test_the_campaign_finds_both_holes_of_the_first_release(built, tmp_path):
    command = f"git archive {RELEASE} | tar -x -C {tmp_path}"
    if subprocess.run(command, shell=True, cwd=paths.source_root()).returncode:
        pytest.skip("this checkout lacks the release's commit")
    inputs = forged(LMS, "changed image", *built(LMS, "m4small", True, root=tmp_path))
    executed, _ = glitching.Machine(*inputs).trace()
    runs = glitching.campaign(*inputs, whole_hash=True)
    first = next(skip.entry_count for skip, started in runs if started)
    assert first < len(executed) / 10, "a load in hashing the image"
    found = [skip.entry_count for skip, started in glitching.campaign(*inputs) if started]
    assert max(found) > len(executed) - glitching.NEAR_THE_VERDICT, "the printing of the refusal"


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
def test_hardening_takes_at_most_2_1_times_the_model_s_cycles(plugin, tmp_path, name, impl):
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
    assert 0 < hardened <= 2.1 * plain
