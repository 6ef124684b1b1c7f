/* The cores that the plugin can price. hbsm4/hardware.py names them. */
#ifndef CORES_H
#define CORES_H

#include "pipeline.h"

/* As pipeline_issue(), which is the Cortex-M4's and the default. */
extern issue (*core_issue)(pipeline *state, const thumb_instruction *instruction, bool jumped,
                           bool far_data);

/* False for an unknown name. */
bool core_choose(const char *name);

#endif
