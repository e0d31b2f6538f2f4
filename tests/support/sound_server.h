#pragma once

#include <memory>

#include "support/process.h"
#include "support/recording.h"

namespace roomtone::test {

/// A real sound server of the test's own, with one clocked output that goes nowhere.
class SoundServer {
public:
    struct Format {
        std::size_t channels = 4;
        int rate = sample_rate;
    };

    SoundServer(const SoundServer&) = delete;
    SoundServer& operator=(const SoundServer&) = delete;
    virtual ~SoundServer();

    /// Leads a process to this server, and to no other server or card.
    [[nodiscard]] const std::vector<std::string>& environment() const noexcept { return environment_; }
    /// For `--device`.
    [[nodiscard]] virtual std::string device() const = 0;

    /// Once it has been stopped or killed. It returns when the server answers.
    virtual void start(const Format& format) = 0;
    void signal(int number) const { server_->signal(number); }
    /// Sends the signal, and waits for its end.
    void end(int signal);

    /// What the daemon plays for the next whole seconds, at the server's rate and in WAV order.
    [[nodiscard]] virtual Recording capture(int seconds) const = 0;

protected:
    /// `alsa_devices` is all of ALSA's configuration but the default device, which is absent.
    explicit SoundServer(const std::string& alsa_devices);

    /// Returns once `probe` succeeds.
    void launch(std::vector<std::string> command, const std::vector<std::string>& probe,
                const Format& format);

    [[nodiscard]] const Folder& home() const noexcept { return home_; }
    [[nodiscard]] const Format& format() const noexcept { return format_; }

private:
    Folder home_;
    Format format_;
    std::vector<std::string> environment_;
    std::unique_ptr<Process> server_;
};

}  // namespace roomtone::test
