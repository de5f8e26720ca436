#include "inspector/views/timeline/PlotEdits.h"

#include "inspector/views/timeline/Curves.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace walkerscope::ui {

namespace {

/// Changes the lane's plots, unless they were removed after the lane was laid out.
void editPlots(Session& session, const Lane& lane,
               const std::function<void(std::vector<Plot>&, std::span<Plot>)>& change)
{
    session.edit(Session::Plots, [&](ViewState& view) {
        if (lane.plot + lane.plotCount() <= std::ssize(view.plots))
            change(view.plots, std::span(view.plots).subspan(lane.plot, lane.plotCount()));
    });
}

} // namespace

std::vector<Plot> plotsOf(const Session& session, const Lane& lane)
{
    const auto first = session.view().plots.begin() + lane.plot;
    return {first, first + lane.plotCount()};
}

void removePlots(Session& session, const Lane& lane)
{
    editPlots(session, lane, [&lane](std::vector<Plot>& all, std::span<Plot>) {
        all.erase(all.begin() + lane.plot, all.begin() + lane.plot + lane.plotCount());
    });
}

void resizePlot(Session& session, const Lane& lane, int height)
{
    editPlots(session, lane,
              [height](std::vector<Plot>&, std::span<Plot> own) { own[0].height = std::max(height, 40); });
}

void shareAxis(Session& session, std::vector<Plot> plots, const Lane& onto)
{
    editPlots(session, onto, [&plots](std::vector<Plot>& all, std::span<Plot> own) {
        const auto isIn = [](const auto& list) {
            return [&list](const Plot& plot) {
                return std::ranges::any_of(list, [&](const Plot& other) { return other.showsSameAs(plot); });
            };
        };
        std::erase_if(plots, isIn(own));
        const Plot last = own.back(); // NOLINT(performance-unnecessary-copy-initialization): erasing moves it.
        // If a moved plot was the first on its axis, the next plot now starts that axis.
        for (std::size_t index = 0; index + 1 < all.size(); ++index)
            all[index + 1].sharesAxis =
                all[index + 1].sharesAxis && (all[index].sharesAxis || !isIn(plots)(all[index]));
        std::erase_if(all, isIn(plots));
        for (Plot& plot : plots)
            plot.sharesAxis = true;
        all.insert(std::ranges::find_if(all, [&last](const Plot& plot) { return plot.showsSameAs(last); }) + 1,
                   plots.begin(), plots.end());
    });
}

void fillPlotMenu(QMenu& menu, Session& session, const Lane& lane, const TimeScale& scale)
{
    if (lane.isCurves()) {
        const Curves curves(session, lane, scale);
        for (const bool greatest : {true, false}) {
            if (const auto extreme = curves.extreme(greatest))
                menu.addAction(greatest ? "Go to the maximum in view" : "Go to the minimum in view", &session,
                               [&session, tick = extreme->first] { session.seek(tick); });
        }
        menu.addAction("Fill the window", &session,
                       [&session, index = lane.plot] { emit session.enlargementWanted({}, index); });
    }
    if (lane.numbers.size() > 1) {
        menu.addAction("Use separate axes", &session, [&session, lane] {
            editPlots(session, lane, [](std::vector<Plot>&, std::span<Plot> own) {
                for (Plot& plot : own)
                    plot.sharesAxis = false;
            });
        });
    }
    menu.addAction("Copy the expression", &session,
                   [text = qs(session.view().plots[lane.plot].field)] { QGuiApplication::clipboard()->setText(text); });
    menu.addAction("Remove", &session, [&session, lane] { removePlots(session, lane); });
}

} // namespace walkerscope::ui
