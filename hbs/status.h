/* What the library's functions return. The numbers never change. */
#ifndef HBS_STATUS_H
#define HBS_STATUS_H

/* Makes an enum 32 bits wide, where GCC for Arm would take 8 and clang 32. An attribute does it if
 * it can, since one more value would draw -Wswitch in programs that handle every value. */
#ifdef __GNUC__
#define HBS_WIDE_ENUM enum __attribute__((__mode__(__SI__)))
#else
#define HBS_WIDE_ENUM enum
#endif

typedef HBS_WIDE_ENUM{
#ifndef __GNUC__
    HBS_STATUS_IS_WIDE = 0x7FFFFFFF,
#endif
    HBS_OK = 0,

    /* Verification */
    HBS_ERR_BAD_SIGNATURE = -1,     /* well formed, but not of this message under this key */
    HBS_ERR_PUBLIC_KEY_LENGTH = -2, /* too short or too long for its parameter set */
    HBS_ERR_SET_NOT_ALLOWED = -3,   /* the public key is of another parameter set */
    HBS_ERR_SIGNATURE_LENGTH = -4,  /* too short or too long for the key's parameter set */
    HBS_ERR_SIGNATURE_TYPE = -5,    /* a typecode or the level count differs from the set's */
    HBS_ERR_INDEX_RANGE = -6,       /* the signature names a leaf that the tree does not have */
    HBS_ERR_NOT_BEGUN = -7,         /* the verifier, signer or journal was not opened */
    HBS_ERR_UNSUPPORTED_SET = -8,   /* the parameters are impossible, or beyond this build */
    HBS_ERR_MODE = -9, /* a context over 255 bytes, an unknown pre-hash, or a stateful set */

    /* Signing */
    HBS_ERR_KEY_EXHAUSTED = -16, /* fewer one-time keys remain than were asked for */
    HBS_ERR_KEY_MISMATCH = -17,  /* the secret key is of another set, implementation or format */
    HBS_ERR_KEY_DAMAGED = -18,   /* the secret key fails its checksum, or does not give its root */
    HBS_ERR_CACHE_DAMAGED = -19, /* the tree nodes or upper signatures kept in the key are wrong */
    HBS_ERR_RANDOM = -20,        /* randombytes failed */
    HBS_ERR_STORAGE = -21,       /* the caller's storage failed; nothing is signed or accepted */

    /* The flash journal */
    HBS_ERR_JOURNAL_EMPTY = -32,    /* the flash is blank */
    HBS_ERR_JOURNAL_DAMAGED = -33,  /* the newest record is lost; an older one would reuse keys */
    HBS_ERR_JOURNAL_GEOMETRY = -34, /* under two sectors, or a record does not fit a sector */
    HBS_ERR_JOURNAL_IN_USE = -35,   /* a new journal would overwrite what the flash holds */

    /* Only in builds with the switch named */
    HBS_ERR_HASH = -48, /* HBS_BACKEND_FILE: the hash peripheral failed */
    HBS_ERR_FAULT = -49 /* HBS_HARDENED: a new signature failed its checks */
} hbs_status;

#endif
