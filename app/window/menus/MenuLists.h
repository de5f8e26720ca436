#pragma once

#include <QMenu>

namespace walkerscope::ui {

class MainWindow;
class RunTab;
class Session;
struct RunModel;

// Each of these fills an empty menu whose entries change while the program runs.

void listRecent(QMenu& menu, MainWindow& window);
void listExamples(QMenu& menu, MainWindow& window);
void listMissions(QMenu& menu, RunModel& model);
void listShapeLayers(QMenu& menu, Session& session);
void listPanels(QMenu& menu, RunTab& tab);
void listSavedLayouts(QMenu& menu, RunTab& tab);
/// Lists the tabs that this one can be compared with.
void listOtherTabs(QMenu& menu, RunTab& tab);

} // namespace walkerscope::ui
