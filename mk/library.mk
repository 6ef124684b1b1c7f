# What every build of hbs/ starts from: the list of its sources, and the presets.

include mk/presets.mk

LISTED_SOURCES := $(shell cat hbs/sources.txt)

preset_macro = $(word 1,$(PRESET_$(1)))
preset_kernels = $(word 2,$(PRESET_$(1)))
preset_optimisation = $(word 3,$(PRESET_$(1)))

# The portable sources and one back end's. The others would compile to nothing.
sources_with = $(filter-out hbs/backend/%,$(LISTED_SOURCES)) \
               $(filter $(foreach start,$(BACK_END_$(1)),hbs/backend/$(start)%),$(LISTED_SOURCES))
