# The bank goes beside its recipe, where the example scenes look for it. It is made again when the
# recipe or the synthesiser changes, but not each time the program is linked.
set(bank ${CMAKE_CURRENT_SOURCE_DIR}/city)
add_custom_command(
    OUTPUT ${bank}/city18.wav ${bank}/fountain.wav ${bank}/horn.wav
    COMMAND roomtone bank synth ${bank}.toml
    DEPENDS ${bank}.toml roomtone_textures roomtone_bank
    COMMENT "Synthesising the city's sound bank")
if(NOT ROOMTONE_SANITIZE)
    add_custom_target(soundbanks ALL DEPENDS ${bank}/city18.wav)
endif()
