# Generated from the Python package by `make presets`.
# A row is the macro, the kernels and the optimisation.

HBS_VERSION := 0.2.0
PRESET_ref := HBS_IMPL_REF portable speed
PRESET_m4 := HBS_IMPL_M4 m4 speed
PRESET_xkcp := HBS_IMPL_XKCP xkcp speed
PRESET_m4fastsign := HBS_IMPL_M4FASTSIGN m4 speed
PRESET_m4small := HBS_IMPL_M4SMALL small size
PRESET_x86 := HBS_IMPL_X86 x86 speed
PRESET_m4compact := HBS_IMPL_M4COMPACT compact size
PRESET_m4compactsign := HBS_IMPL_M4COMPACTSIGN compact size
BACK_END_portable := portable/
BACK_END_m4 := m4/
BACK_END_compact := compact/ m4/ascon/ m4/gimli/ m4/keccak/ m4/sponge/
BACK_END_small := small/
BACK_END_xkcp := xkcp/
BACK_END_x86 := x86/
DEVICE_PRESETS := ref m4 xkcp m4fastsign m4small m4compact m4compactsign
CMAKE_PRESETS := ref m4 m4fastsign m4small m4compact m4compactsign
