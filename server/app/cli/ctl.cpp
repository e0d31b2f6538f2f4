#include "app/cli/ctl.h"

#include <CLI/CLI.hpp>

#include "app/cli/daemon_link.h"
#include "app/cli/machine_options.h"
#include "app/record/revision_codec.h"
#include "core/base/files.h"
#include "io/config/text_saver.h"
#include "io/wire/json.h"
#include "io/wire/tuning.h"

namespace roomtone::cli {
namespace {

using v1::ClientMessage;

Result<> report_health(const std::string& trouble) {
    if (!trouble.empty()) {
        return failure("{}", printable(trouble));
    }
    fmt::print("ok\n");
    return {};
}

/// Each subcommand fills in one message, and the answer is printed.
class Ctl : public std::enable_shared_from_this<Ctl> {
public:
    void add_to(CLI::App& app, std::function<Exit()>& run) {
        ctl_ = app.add_subcommand("ctl", "Look at and tune a running daemon")->require_subcommand(1);
        ctl_->callback(
            [self = shared_from_this(), &run] { run = [self] { return finish(self->carry_out()); }; });
        CLI::Option* const port = ctl_->add_option("--port", port_, "The daemon's. Default: 7460");
        CLI::Option* const machine =
            ctl_->add_option("--machine", machine_, "Its machine file, for the port");
        // A script's unset variable must not tune this machine's daemon instead.
        const auto is_named = [](const std::string& host) {
            return std::string(host.empty() ? "is empty" : "");
        };
        ctl_->add_option("--host", link_.host, "Another machine, once it is paired")
            ->type_name("ADDRESS[:WEBPORT]")
            ->check(is_named)
            ->excludes(port, machine);
        ctl_->add_option("--scene", *request_.mutable_scene(),
                         "One of its scenes. Default: the one that plays");
        ctl_->add_flag("--json", json_, "Print the answer as JSON");
        add_questions();
        add_edits();
        add_holds();
        add_play();
        add_variables();
        add("pair", "Print what another machine needs to connect. With --host, pair with that one", [] {})
            .add_option("--fingerprint", fingerprint_,
                        "Of its certificate. The token is read from ROOMTONE_TOKEN or standard input");
    }

private:
    /// `fill` is called once the subcommand's arguments are in.
    CLI::App& add(const char* name, const char* help, std::function<void()> fill) {
        return *ctl_->add_subcommand(name, help)->fallthrough()->callback(std::move(fill));
    }

    template <typename Body>
    CLI::App& add(const char* name, const char* help, Body* (ClientMessage::*body)()) {
        return add(name, help, [this, body] {
            if constexpr (std::is_same_v<Body, v1::Path>) {
                (request_.*body)()->set_path(name_);
            } else {
                (request_.*body)();
            }
        });
    }

    CLI::App& with_name(CLI::App& command, const char* what, const char* help) {
        command.add_option(what, name_, help)->required();
        return command;
    }

    void add_questions() {
        add("status", "Show what is playing, and for which game", &ClientMessage::mutable_status);
        add("health", "Succeed if the daemon is running and has its device, or else say why not",
            &ClientMessage::mutable_status);
        with_name(add("get", "Show a value", &ClientMessage::mutable_get), "path",
                  "Such as bed.streets.gain_db");
        add("list", "Show every numeric key", &ClientMessage::mutable_list)
            .add_option("prefix", name_, "Such as bed.");
        with_name(add("explain", "Show each factor of a sound's gain, or what silences it",
                      &ClientMessage::mutable_explain),
                  "sound", "Such as bed.streets, or streets");
        add("history", "Show the last one-shots, with their files", &ClientMessage::mutable_history);
        with_name(add("record", "Save what the flight recorder holds, for `roomtone render`",
                      &ClientMessage::mutable_recording),
                  "file", "To write");
        add("panel", "Print the link to the browser panel, which holds the tuning token",
            &ClientMessage::mutable_status);
    }

    void add_edits() {
        const auto set = [this] {
            request_.mutable_set()->set_path(name_);
            request_.mutable_set()->set_value(value_);
        };
        with_name(add("set", "Change a value, until it is saved or reverted", set), "path",
                  "Such as bed.streets.gain_db")
            .add_option("value", value_, "In TOML; text needs no quotes")
            ->required();
        with_name(add("unset", "Take a key out, so that it has its default", set), "path",
                  "Such as bed.streets.gain_db");
        add("undo", "Take back the last set", &ClientMessage::mutable_undo);
        add("save", "Write the tweaks into the scene's file", &ClientMessage::mutable_save);
        add("revert", "Drop every unsaved tweak", &ClientMessage::mutable_revert);
        add("reload", "Read the files again, where saving them is not noticed",
            &ClientMessage::mutable_reload);
    }

    /// Its last word is a number, `on` or `off`. A mixer's is its name, or `off`.
    CLI::App& add_hold(const char* kind, const char* help) {
        return add(kind, help, [this, kind = std::string(kind)] {
            v1::Hold& hold = *request_.mutable_hold();
            hold.set_release(kind == "release" || (kind == "mixer" ? name_ : setting_) == "off");
            hold.set_kind(kind == "release" ? "" : kind);
            hold.set_name(kind == "mixer" && hold.release() ? "" : name_);
            double value = 1;
            if (setting_ != "on" && setting_ != "off" && !CLI::detail::lexical_cast(setting_, value)) {
                throw CLI::ValidationError(in_quotes(setting_), "is neither a number nor off");
            }
            hold.set_value(value);
        });
    }

    void add_holds() {
        for (const auto& [kind, help] :
             {std::pair{"solo", "Hear only this, and whatever else is soloed"}, {"mute", "Silence this"}}) {
            with_name(add_hold(kind, help), "name", "A sound, branch.NAME or group.NAME")
                .add_option("state", setting_, "Default: on")
                ->check(CLI::IsMember({"on", "off"}));
        }
        with_name(add_hold("mixer", "Hold a mixer in force"), "name", "Or off");
        with_name(add_hold("layer", "Hold a layer at an amount"), "name", "The layer's")
            .add_option("amount", setting_, "From 0 to 1, or off. Default: 1");
        with_name(add_hold("pin", "Hold a signal at a value"), "signal", "Such as var.rain")
            .add_option("value", setting_, "A number, or off")
            ->required();
        add_hold("release", "Let go of every solo, mute, mixer, layer and pin");
    }

    void add_play() {
        CLI::App& command = add("play", "Play an event, or a file in the sound folder", [this] {
            v1::Play& play = *request_.mutable_play();
            // An event's name has no dot, and a file's has.
            *(name_.contains('.') ? play.mutable_file() : play.mutable_event()) = name_;
            play.set_gain_db(gain_db_);
            if (!position_.empty()) {
                wire::fill({position_[0], position_[1], position_[2]}, *play.mutable_position());
            }
        });
        with_name(command, "name", "Such as honk, or honks/01.wav");
        command.add_option("--at", position_, "Its x, y and z. Default: all around")->expected(3);
        command.add_option("--gain-db", gain_db_, "Default: 0");
    }

    void add_variables() {
        // Status and curves call it var.NAME, so either will be typed.
        const auto bare = [](const std::string& name) {
            return name.starts_with("var.") ? name.substr(4) : name;
        };
        const auto set = [this, bare] {
            (*request_.mutable_variables()->mutable_set())[bare(name_)] = number_;
        };
        with_name(add("var", "Set a lasting variable, as a sensor would", set), "name", "Such as visitors")
            .add_option("value", number_, "A number")
            ->required();
        CLI::App& clear = add("clear", "Take lasting variables away", [this, bare] {
            if (all_ == !names_.empty()) {
                throw CLI::ValidationError("clear", "takes either names or --all");
            }
            request_.mutable_variables()->set_clear_all(all_);
            for (const std::string& name : names_) {
                request_.mutable_variables()->add_clear(bare(name));
            }
        });
        clear.add_option("names", names_, "Such as visitors");
        clear.add_flag("--all", all_, "Every one");
    }

    Result<> carry_out() {
        const auto port = port_of(port_, machine_);
        if (!port) {
            return failure(port);
        }
        link_.port = *port;
        if (ctl_->got_subcommand("pair")) {
            return link_.pair(fingerprint_);
        }
        request_.set_id(1);
        return link_.ask(request_).and_then([this](const v1::ServerMessage& answer) -> Result<> {
            if (ctl_->got_subcommand("panel")) {
                return link_.panel_link(answer.status()).transform([](const std::string& link) {
                    fmt::print("{}\n", link);
                });
            }
            if (ctl_->got_subcommand("health")) {
                return report_health(answer.status().device_error());
            }
            if (answer.has_recording()) {
                return save(answer.recording());
            }
            if (json_) {
                const auto* const body = v1::ServerMessage::GetReflection()->GetOneofFieldDescriptor(
                    answer, v1::ServerMessage::GetDescriptor()->FindOneofByName("body"));
                fmt::print("{}\n",
                           wire::to_json(v1::ServerMessage::GetReflection()->GetMessage(answer, body)));
            } else if (request_.has_get() && answer.settings().settings_size() == 1) {
                fmt::print("{}\n", answer.settings().settings(0).value());
            } else {
                print(answer);
            }
            return {};
        });
    }

    [[nodiscard]] Result<> save(const v1::Recording& recording) const {
        if (regular_file_size(name_).value_or(0) > 0 && !is_recording(name_)) {
            return failure("cannot write {}: something else has that name; choose another", in_quotes(name_));
        }
        return save_text(name_, recording.file(), Outlasts::crash).transform([&] {
            fmt::print("saved the last {:.1f} s in {}\n", recording.seconds(), printable(name_));
        });
    }

    CLI::App* ctl_ = nullptr;
    DaemonLink link_;
    std::optional<std::uint16_t> port_;
    std::string machine_;
    ClientMessage request_;
    std::string name_;
    std::string value_;
    std::string fingerprint_;
    std::string setting_ = "on";
    std::vector<double> position_;
    std::vector<std::string> names_;
    double number_ = 0;
    double gain_db_ = 0;
    bool all_ = false;
    bool json_ = false;
};

}  // namespace

void add_ctl(CLI::App& app, std::function<Exit()>& run) {
    std::make_shared<Ctl>()->add_to(app, run);
}

}  // namespace roomtone::cli
