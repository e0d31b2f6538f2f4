# Each bank goes beside its recipe, where the example scenes look for it. It is made again when the
# recipe or the synthesiser changes, but not each time the program is linked.
set(banks city wild)
# The file that each recipe writes last, so that a run which was cut short is not taken for done.
set(last_files voices/infected/12.wav thunder/04.wav)

set(outputs)
foreach(name last_file IN ZIP_LISTS banks last_files)
    set(bank ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    add_custom_command(
        OUTPUT ${bank}/${last_file}
        COMMAND roomtone bank synth ${bank}.toml
        DEPENDS ${bank}.toml roomtone_dsp roomtone_textures roomtone_bank
        COMMENT "Synthesising the ${name} sound bank")
    list(APPEND outputs ${bank}/${last_file})
endforeach()
if(NOT ROOMTONE_SANITIZE)
    add_custom_target(soundbanks ALL DEPENDS ${outputs})
endif()
