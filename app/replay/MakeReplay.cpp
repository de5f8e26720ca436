#include "app/replay/MakeReplay.h"

#include "app/replay/InstrumentRecorder.h"
#include "app/replay/Sampling.h"
#include "app/replay/SceneRecorder.h"
#include "app/replay/Scripts.h"
#include "app/replay/ValueRecorder.h"

#include <QGuiApplication>

namespace walkerscope::replay {
namespace {

/// A longer clip is first recorded around its playhead, which shows how many of its ticks will fit.
constexpr Tick firstDenseTicks = 3600;
constexpr Tick leastDenseTicks = 120;
/// The number of dense ticks for each tick that is kept of the rest of a longer clip.
constexpr Tick densePerSparseTick = 12;
/// The most shapes and values that the first try works out, over all machines and ticks. It takes a few seconds.
constexpr double mostWork = 8e6;
/// The same for the second try, which adds ticks to a page that has room for them.
constexpr double mostWorkForMoreTicks = 2 * mostWork;
/// A page is aimed at this share of its size, since its ticks do not all take the same room.
constexpr double margin = 0.8;
/// The most shapes that are stored before those far from the subject are thinned.
constexpr double mostShapes = 1e6;
/// How often a page that turns out too large is made again, with lower limits.
constexpr int mostRetries = 4;
/// The first retries thin only what is far, so that the subject keeps every tick if it can.
constexpr int retriesThatKeepTicks = 2;

/// Opens the clip as the window would open its bundle, and returns the name of the instrument for the finding. The
/// session gets no other member of the bundle, so it has no scripts and no models.
std::string openClip(ui::Session& session, const ReplayRequest& request)
{
    std::string instrument;
    const QObject listener;
    QObject::connect(&session, &ui::Session::instrumentWanted, &listener,
                     [&instrument](const std::string& name) { instrument = name; });
    session.open(request.clip.twin(), {}, request.view);
    session.setVerdict(request.verdict);
    if (const analysis::Finding* finding = request.content.subject())
        session.focusOn(*finding);
    session.edit(ui::Session::Selection | ui::Session::Picture, [&](ui::ViewState& view) {
        // The finding frames its own entity, unless the reporter has chosen a camera.
        if (request.view.camera != ui::Camera() || view.entity != request.content.entity)
            view.camera = request.view.camera;
        view.entity = request.content.entity;
        view.mode = ui::ViewMode::Single;
        view.pinned.clear();
    });
    session.advanceTo(request.content.playhead);
    const analysis::Finding* finding = request.content.subject();
    return finding && finding->entity == request.content.entity ? instrument : "";
}

/// Returns the mean number of shapes that all machines together show in a tick.
double shapesPerTick(ui::Session& session, const Orbit& orbit, TickRange ticks)
{
    constexpr Tick probes = 5;
    double shapes = 0;
    for (Tick probe = 0; probe < probes; ++probe) {
        session.advanceTo(ticks.first + ticks.length() * (2 * probe + 1) / (2 * probes));
        for (const MachineId machine : session.recording().machineOrder())
            shapes += static_cast<double>(orbit.describe(machine).shapes.size());
    }
    return shapes / probes;
}

/// Returns how many ticks take that much work. `shapes` is the result of shapesPerTick().
Tick ticksFor(double work, const ReportContent& content, double shapes)
{
    return static_cast<Tick>(work / (1 + shapes + static_cast<double>(content.rows.size() * content.machines.size())));
}

Sampling::Limits firstLimits(const ReportContent& content, double shapes)
{
    const Tick dense = std::clamp(ticksFor(mostWork, content, shapes), leastDenseTicks, firstDenseTicks);
    const auto steps = static_cast<double>(std::min(dense, content.ticks.length()));
    return {dense, dense / densePerSparseTick, 1 + static_cast<Tick>(shapes * steps / mostShapes)};
}

/// Returns the machines of the two panes, as indices in ReportContent::machines; the first is -1 for a single pane.
std::array<std::ptrdiff_t, 2> firstPanes(const ReplayRequest& request, const ui::Session& session)
{
    const std::vector<MachineId> order = request.clip.machineOrder();
    const std::ptrdiff_t shown = std::ranges::find(order, session.machine()) - order.begin();
    return {request.content.subject() && shown != 0 ? 0 : -1, shown};
}

struct Stage {
    const ReplayRequest& request;
    ui::Session& session;
    const Orbit& orbit;
    const std::string& instrument;
    QEventLoop& loop;
};

Replay recordReplay(const Stage& stage, const Sampling& sampling)
{
    const ReportContent& content = stage.request.content;
    stage.session.advanceTo(content.playhead);
    Pack pack;
    SceneRecorder scenes(stage.session, stage.orbit, sampling.thinsFar(), pack);
    InstrumentRecorder instrument(stage.session, stage.instrument, stage.loop, pack);
    ValueRecorder values(stage.session.recording(), content, pack);
    Replay replay{.remarks = sampling.remarks(content.entity)};
    Json moments = Json::array();
    const std::vector<Tick>& ticks = sampling.ticks();
    for (std::size_t step = 0; step < ticks.size(); ++step) {
        stage.request.progress.report(static_cast<double>(step) / static_cast<double>(ticks.size()));
        stage.session.advanceTo(ticks[step]);
        scenes.record(step, sampling.hasFar(ticks[step]));
        instrument.record(step);
        values.record(step, ticks[step]);
        moments.push_back(content.moment(ticks[step]));
        if (ticks[step] == content.playhead)
            replay.instrument = instrument.lastPicture();
    }
    replay.style = instrument.style();
    addScripts(replay, pack.finish({{"ticks", ticks},
                                    {"moments", moments},
                                    {"tickRate", content.tickRate},
                                    {"playhead", content.playhead},
                                    {"machines", content.machines},
                                    {"panes", firstPanes(stage.request, stage.session)},
                                    {"scene", scenes.finish()},
                                    {"instrument", instrument.finish()},
                                    {"values", values.finish()}}));
    return replay;
}

std::size_t sizeOf(const Replay& replay)
{
    // This covers the markup of the panes, the remarks and the licences.
    constexpr std::size_t framing = 50'000;
    return replay.scripts.size() + replay.instrument.size() + replay.style.size() + framing;
}

/// Returns the replay with as many more ticks as fit, up to `mostTicks`. To make room, it keeps less of what is far
/// from the subject.
Replay withMoreTicks(const Stage& stage, Replay replay, Sampling::Limits limits, Tick mostTicks)
{
    const ReportContent& content = stage.request.content;
    const double room = margin * static_cast<double>(stage.request.mostBytes) / static_cast<double>(sizeOf(replay));
    if (content.ticks.length() <= limits.denseTicks + limits.sparseTicks || room <= 1 || mostTicks <= limits.denseTicks)
        return replay;
    const Tick dense =
        std::min({static_cast<Tick>(static_cast<double>(limits.denseTicks) * room), content.ticks.length(), mostTicks});
    limits.farStride *= (dense + limits.denseTicks - 1) / limits.denseTicks;
    limits.denseTicks = dense;
    Replay longer = recordReplay(stage, Sampling(content.ticks, content.playhead, limits));
    return sizeOf(longer) <= stage.request.mostBytes ? std::move(longer) : std::move(replay);
}

} // namespace

Replay makeReplay(const ReplayRequest& request)
{
    Q_ASSERT(qGuiApp);
    // It also gives a thread that Qt did not start the timers that a session needs.
    QEventLoop loop;
    const ThemeScope dark(ui::Theme::dark());
    ui::Session session;
    const std::string instrument = openClip(session, request);
    const Orbit orbit(session);
    const ReportContent& content = request.content;
    const double shapes = shapesPerTick(session, orbit, content.ticks);
    Sampling::Limits limits = firstLimits(content, shapes);
    const Stage stage{request, session, orbit, instrument, loop};
    for (int retry = 0;; ++retry) {
        Replay replay = recordReplay(stage, Sampling(content.ticks, content.playhead, limits));
        if (sizeOf(replay) <= request.mostBytes)
            return withMoreTicks(stage, std::move(replay), limits, ticksFor(mostWorkForMoreTicks, content, shapes));
        if (retry == mostRetries)
            return replay;
        const double share = margin * static_cast<double>(request.mostBytes) / static_cast<double>(sizeOf(replay));
        limits.farStride *= 4;
        if (retry >= retriesThatKeepTicks) {
            const auto dense = static_cast<double>(std::min(limits.denseTicks, content.ticks.length()));
            limits.denseTicks = std::max(leastDenseTicks, static_cast<Tick>(dense * share));
            limits.sparseTicks = limits.denseTicks / densePerSparseTick;
        }
    }
}

} // namespace walkerscope::replay
