#!/bin/bash
# Runs as root in the virtual machine of tools/check-install, which has the package, a sound card and /tone.wav.
# It does what docs/audio-box.md says. The card's output is measured from outside.
set -euo pipefail
# The journal would not pass the last lines on before the power goes.
exec &> /dev/console
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl --no-pager --unit "roomtone@*"' ERR

ctl() { sudo -u roomtone roomtone ctl "$@"; }
lobby() { systemctl show --value --property "$1" roomtone@lobby; }
eventually() {
    local deadline=$((SECONDS + 90))
    while ((SECONDS < deadline)); do
        "$@" &> /dev/null && return
        sleep 2
    done
    "$@" || return
}
has_restarted() { [[ $(lobby NRestarts) == 1 && $(lobby ActiveState) == active ]]; }

# sudo looks the machine's name up.
echo "127.0.1.1 $HOSTNAME" >> /etc/hosts
mkdir /var/lib/roomtone/scenes
cp /tone.wav /var/lib/roomtone/scenes
printf 'alone.listener = [0, 0, 0]\n[bed.tone]\nfile = "tone.wav"\n' > /var/lib/roomtone/scenes/tone.toml
cp /var/lib/roomtone/scenes/{tone,hall}.toml
chown -R roomtone: /var/lib/roomtone
echo 'scene = "/var/lib/roomtone/scenes/tone.toml"
layout = "stereo"' > /etc/roomtone/lobby.toml
echo 'scene = "/var/lib/roomtone/scenes/hall.toml"
device = "null"
port = 7470
web_port = 7471
remote = true' > /etc/roomtone/hall.toml

complaints=$(systemd-analyze verify --man=no roomtone@lobby.service 2>&1)
[[ -z $complaints ]]
echo "PASSED: The unit is sound. $(systemd-analyze security --offline=true roomtone@lobby.service | grep -o 'Overall.*[0-9]')."

# The machine boots without the card's driver, as if the card were unplugged.
[[ ! -d /proc/asound ]]
systemctl enable --quiet --now roomtone@lobby roomtone@hall
ctl status > /dev/null
ctl --port 7470 health
ctl health && false
modprobe snd_hda_intel
eventually roomtone ctl health
echo "PASSED: Two rooms are ready once started, and one finds a card that comes later. $(lobby StatusText)."

ps -L --no-headers -o cls --pid "$(lobby MainPID)" --ppid "$(lobby MainPID)" | grep FF > /dev/null
journalctl --unit roomtone@lobby | grep 'priority was refused' && false
echo "PASSED: It has real-time priority."

ctl set bed.tone.gain_db -3
link=$(ctl panel)
systemctl restart roomtone@hall
[[ $(lobby NRestarts) == 0 ]]
kill -STOP "$(lobby MainPID)"
eventually has_restarted
journalctl --unit roomtone@lobby | grep 'Watchdog timeout' > /dev/null
[[ $(ctl get bed.tone.gain_db) == *-3* && $(ctl panel) == "$link" ]]
echo "PASSED: The watchdog restarts a frozen daemon, which keeps its tweak and its token."

ctl save
grep -q 'gain_db = -3' /var/lib/roomtone/scenes/tone.toml
ctl --port 7470 pair | grep fingerprint > /dev/null
sudo -u nobody roomtone ctl set bed.tone.gain_db 0 && false
echo "PASSED: Its user can save the scene and pair a laptop, and another user cannot tune it."

eventually roomtone ctl health
systemctl stop roomtone@lobby
[[ $(lobby Result) == success ]]
dpkg --purge roomtone > /dev/null
systemctl is-active --quiet roomtone@hall && false
[[ -f /etc/roomtone/lobby.toml && -f /var/lib/roomtone/scenes/tone.toml ]]
echo "PASSED: A purge stops the rooms, and leaves their files."
echo "The service works."
