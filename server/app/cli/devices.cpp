#include <algorithm>

#include "app/cli/commands.h"
#include "core/base/text.h"
#include "io/device/device.h"
#include "io/device/outputs.h"

namespace roomtone::cli {

Exit list_devices(const Arguments& /*arguments*/) {
    auto listing = list_outputs();
    if (!listing) {
        return finish(failure(listing));
    }
    for (const std::string& server : listing->frozen) {
        warn(server + " does not answer, so its outputs are left out; restart it");
    }
    std::vector<Output>& outputs = listing->outputs;
    if (outputs.empty()) {
        fmt::print(
            "There are no outputs. `--device {}` keeps time and plays nothing.\n"
            "A card is listed only for a user in the group audio, and while no other program holds it.\n",
            null_device_name);
        return Exit::done;
    }
    std::size_t name_width = std::string_view("NAME").size();
    std::size_t api_width = std::string_view("HOST API").size();
    for (Output& output : outputs) {
        output.name = printable(output.name);
        name_width = std::max(name_width, output.name.size());
        api_width = std::max(api_width, output.host_api.size());
    }
    const auto print_row = [&](std::string_view name, std::string_view api, auto channels, auto rate,
                               bool is_default) {
        fmt::print("{:{}}  {:{}}  {:>8}  {:>6}{}\n", name, name_width, api, api_width, channels, rate,
                   is_default ? "  default" : "");
    };
    print_row("NAME", "HOST API", "CHANNELS", "RATE", false);
    const Output& usual = outputs[choose_output(outputs, "").value()];
    for (const Output& output : outputs) {
        print_row(output.name, output.host_api, output.channels, output.rate, &output == &usual);
    }
    return Exit::done;
}

}  // namespace roomtone::cli
