# The library alone, for firmware that is built with CMake. The compiler, the core and the
# optimisation are the outer project's.
#
#   project(firmware LANGUAGES C ASM)
#   add_subdirectory(path/to/hbsm4 hbsm4)
#   hbs_add_library(verifier VARIANT LMS_SHA256_H10_W4 IMPL m4small VERIFY_ONLY)
#   target_link_libraries(firmware PRIVATE verifier)
#
# VARIANT <name>      any variant. One that is not in crypto_sign/ needs Python 3.11.
# RUNTIME_PARAMS      in place of VARIANT: the caller passes the parameter sets.
# IMPL <name>         an implementation of docs/variants.md. The default, ref, is for any processor.
# VERIFY_ONLY         leaves out key generation and signing.
# HARDENED            adds verification that resists one skipped instruction.
# NAMESPACE <prefix>  goes before every symbol, so that two libraries link into one program.
#
# If your core's flags sit on an INTERFACE target, as in Zephyr, link the library to that target:
#
#   target_link_libraries(verifier PRIVATE zephyr_interface)
#
# With -DHBS_VARIANT=<name> and optionally -DHBS_IMPL=<name>, there is a ready target, `hbs`.
cmake_minimum_required(VERSION 3.18)
project(hbsm4 LANGUAGES C ASM)

# Sets `result` to the folder of the variant's api.h.
function(_hbs_api_folder result target variant)
    set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    if(EXISTS "${root}/crypto_sign/${variant}/api.h")
        set(${result} "${root}/crypto_sign/${variant}" PARENT_SCOPE)
        return()
    endif()
    find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
    execute_process(
        COMMAND "${Python3_EXECUTABLE}" -B -m hbsm4.variants "${variant}"
        WORKING_DIRECTORY "${root}/hostside"
        OUTPUT_VARIABLE header ERROR_VARIABLE reason RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${target}: ${reason}")
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-api")
    file(CONFIGURE OUTPUT "${folder}/api.h" CONTENT "${header}" @ONLY)
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Sets `macro` and `kernels` from the implementation's row in the table of presets.
function(_hbs_read_preset target impl)
    set(table "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/mk/presets.mk")
    file(STRINGS "${table}" known REGEX "^CMAKE_PRESETS := ")
    string(REGEX REPLACE ".*:= " "" known "${known}")
    string(REPLACE " " ";" names "${known}")
    if(NOT impl IN_LIST names)
        message(FATAL_ERROR "${target}: IMPL must be one of: ${known}")
    endif()
    file(STRINGS "${table}" row REGEX "^PRESET_${impl} := ")
    string(REGEX MATCH ":= ([^ ]+) ([^ ]+)" row "${row}")
    set(macro "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(kernels "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

# Sets `result` to the portable sources and those of one back end.
function(_hbs_list_sources result kernels)
    set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/hbs/sources.txt")
    file(STRINGS "${root}/hbs/sources.txt" sources)
    file(STRINGS "${root}/mk/presets.mk" starts REGEX "^BACK_END_${kernels} := ")
    string(REGEX REPLACE ".*:= " "" starts "${starts}")
    string(REPLACE " " "|" starts "${starts}")
    file(STRINGS "${root}/hbs/sources.txt" back_end REGEX "^hbs/backend/(${starts})")
    list(FILTER sources EXCLUDE REGEX "^hbs/backend/")
    list(APPEND sources ${back_end})
    list(TRANSFORM sources PREPEND "${root}/")
    set(${result} "${sources}" PARENT_SCOPE)
endfunction()

# Many projects name their core in CMAKE_C_FLAGS alone. The assembler must see it too, or the
# kernels come out empty.
function(_hbs_prepare_assembler target)
    if(NOT CMAKE_ASM_COMPILE_OBJECT)
        message(FATAL_ERROR "${target}: this IMPL has assembly; add ASM to your project()")
    endif()
    set(wanted "-m(no-)?unaligned-access")
    if(NOT CMAKE_ASM_FLAGS MATCHES "-m(cpu|arch)=")
        string(APPEND wanted "|-m(cpu|arch|thumb|float-abi|fpu)|--target=")
    endif()
    separate_arguments(core NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    list(FILTER core INCLUDE REGEX "^(${wanted})")
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:ASM>:${core}>")
endfunction()

function(hbs_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "RUNTIME_PARAMS;VERIFY_ONLY;HARDENED"
        "VARIANT;IMPL;NAMESPACE" "")
    if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR
            "${target}: cannot use ${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
    endif()
    if((arg_VARIANT AND arg_RUNTIME_PARAMS) OR NOT (arg_VARIANT OR arg_RUNTIME_PARAMS))
        message(FATAL_ERROR "${target}: give either VARIANT or RUNTIME_PARAMS")
    endif()
    if(NOT arg_IMPL)
        set(arg_IMPL ref)
    endif()

    set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    _hbs_read_preset(${target} "${arg_IMPL}")
    _hbs_list_sources(sources ${kernels})
    add_library(${target} STATIC ${sources})
    if(NOT kernels STREQUAL portable)
        _hbs_prepare_assembler(${target})
    endif()
    target_compile_features(${target} PUBLIC c_std_11)
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:-ffunction-sections;-fdata-sections>")
    target_include_directories(${target} PUBLIC "${root}")
    target_compile_definitions(${target} PUBLIC
        HBS_IMPL=${macro}
        $<$<BOOL:${arg_VERIFY_ONLY}>:HBS_VERIFY_ONLY>
        $<$<BOOL:${arg_HARDENED}>:HBS_HARDENED>
        $<$<BOOL:${arg_NAMESPACE}>:HBS_NAMESPACE=${arg_NAMESPACE}>)
    if(arg_RUNTIME_PARAMS)
        target_compile_definitions(${target} PUBLIC HBS_RUNTIME_PARAMS)
    else()
        _hbs_api_folder(api_folder ${target} "${arg_VARIANT}")
        target_include_directories(${target} PUBLIC "${api_folder}")
    endif()
endfunction()

set(HBS_VARIANT "" CACHE STRING "The variant of the target `hbs`; empty for no such target")
set(HBS_IMPL ref CACHE STRING "The implementation of the target `hbs`")
if(HBS_VARIANT)
    hbs_add_library(hbs VARIANT "${HBS_VARIANT}" IMPL "${HBS_IMPL}")
endif()
