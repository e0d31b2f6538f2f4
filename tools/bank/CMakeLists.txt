add_subdirectory(textures)
roomtone_module(bank USES textures config media)
