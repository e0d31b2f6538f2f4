roomtone_module(support USES daemon offline LIBRARIES PkgConfig::sndfile asio)
target_include_directories(roomtone_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
set_source_files_properties(project.cpp PROPERTIES COMPILE_DEFINITIONS "ROOMTONE_SANITIZE=\"${ROOMTONE_SANITIZE}\"")
