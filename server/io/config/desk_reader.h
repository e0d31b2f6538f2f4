#pragma once

#include "core/model/desk.h"
#include "io/config/field_reader.h"

namespace roomtone {

/// The scene's [group] tables. Their rules come before those of any mixer file.
void read_groups(TableReader& top_level, Desk& desk);

/// A table with the name of one in the mixer file changes only the rows that it mentions.
void read_mixers(TableReader& top_level, Desk& desk);
void read_layers(TableReader& top_level, const FieldReader& fields, Desk& desk);

}  // namespace roomtone
