#include "app/record/recording_reader.h"

#include <google/protobuf/util/delimited_message_util.h>

#include "app/record/revision_codec.h"

namespace roomtone {

Result<std::unique_ptr<RecordingReader>> RecordingReader::open(const std::string& path) {
    auto reader = std::make_unique<RecordingReader>();
    reader->file_.open(path, std::ios::binary);
    reader->file_.ignore(std::ssize(recording_mark));
    reader->advance();
    reader->first_ = reader->entry_;
    const v1::recording::Opening& opening = reader->opening();
    if (opening.format() > recording_format) {
        return failure("it is a recording of format {}, and this Roomtone reads only up to {}",
                       opening.format(), recording_format);
    }
    if (!reader->has_entry_ || opening.scenes().empty() ||
        std::cmp_greater(opening.scenes_size(), limits::scenes)) {
        return failure("the recording is damaged at its start");
    }
    reader->advance();
    return reader;
}

void RecordingReader::advance() {
    const google::protobuf::LogSilencer silencer;
    entry_.Clear();
    has_entry_ = google::protobuf::util::ParseDelimitedFromZeroCopyStream(&entry_, &stream_, &clean_end_) &&
                 entry_.time() >= 0 && entry_.time() <= limits::magnitude;
}

}  // namespace roomtone
