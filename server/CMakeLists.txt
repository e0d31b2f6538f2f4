foreach(module IN ITEMS core/base io/media)
    add_subdirectory(${module})
endforeach()
