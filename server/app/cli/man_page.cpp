#include "app/cli/man_page.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace roomtone::cli {
namespace {

constexpr const char* opening = R"(.TH ROOMTONE 1 "" "Roomtone )" ROOMTONE_VERSION R"("
.nh
.ad l
.SH NAME
roomtone \- a real-time ambience server for games
.SH SYNOPSIS
.B roomtone
.I command
.RI [ option ...]
.br
.B roomtone
.RI [ command ]
.B \-\-help
.br
.B roomtone \-\-version
.SH DESCRIPTION
A game says what is around the listener.
Roomtone decides what that sounds like, from a scene that a sound designer writes,
and plays it.
.PP
.B roomtone\-sim
is the game that
.B roomtone demo
runs.
.SH COMMANDS
)";

constexpr const char* closing = R"(.SH EXIT STATUS
0 when done, 1 for bad input or a failure, and 2 for bad usage.
.SH FILES
.TP
.I $XDG_RUNTIME_DIR/roomtone
The token for tuning. The service has
.I /run/roomtone
instead.
.TP
.I $XDG_STATE_HOME/roomtone
Unsaved tweaks, pairings, and the credentials of
.BR \-\-remote .
The service has
.I /var/lib/roomtone
instead.
.TP
.I /etc/roomtone/ROOM.toml
The machine file of the service
.BR roomtone@ROOM .
.SH EXAMPLES
Play a scene, and turn one of its beds down:
.PP
.RS
.nf
roomtone serve city.toml &
roomtone ctl set bed.streets.gain_db \-6
.fi
.RE
.PP
Play a room from now on, and after each boot; then get the link to its panel:
.PP
.RS
.nf
sudo systemctl enable \-\-now roomtone@lobby
sudo \-u roomtone roomtone ctl panel
.fi
.RE
.SH SEE ALSO
The manual, which starts at
.I share/doc/roomtone/README.md
under the prefix of the installation.
)";

/// Roff takes a leading dot for a request, and may print a plain hyphen or quote as one that no shell reads.
std::string escaped(const std::string& text) {
    std::string roff = "\\&";
    for (const char letter : text) {
        switch (letter) {
            case '\\':
                roff += "\\e";
                break;
            case '-':
                roff += "\\-";
                break;
            case '`':
                roff += "\\(ga";
                break;
            default:
                roff += letter;
        }
    }
    return roff;
}

std::string section_of(const CLI::App& command, const std::string& words) {
    const CLI::Formatter formatter;
    std::string heading = words;
    std::string options;
    std::vector<const CLI::Option*> listed = command.get_options(&CLI::Option::get_positional);
    listed.append_range(command.get_options(&CLI::Option::nonpositional));
    for (const CLI::Option* option : listed) {
        if (option == command.get_help_ptr() || option->get_group().empty()) {
            continue;
        }
        if (option->get_positional()) {
            heading += ' ' + formatter.make_option_usage(option);
        }
        options += ".TP\n\\fB" + escaped(formatter.make_option_name(option, option->get_positional())) +
                   "\\fR" + escaped(formatter.make_option_opts(option)) + '\n' +
                   escaped(option->get_description()) + '\n';
    }
    return ".SS " + escaped(heading) + '\n' + escaped(command.get_description()) + '\n' + options;
}

std::string sections_under(const CLI::App& parent, const std::string& words) {
    std::string sections;
    for (const CLI::App* command :
         parent.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); })) {
        const std::string name = words + ' ' + command->get_name();
        sections += section_of(*command, name) + sections_under(*command, name);
    }
    return sections;
}

}  // namespace

std::string man_page(const CLI::App& program) {
    return opening + sections_under(program, program.get_name()) + closing;
}

}  // namespace roomtone::cli
