#include "app/window/shell/Application.h"

#include "inspector/views/viewport/Renderer.h"
#include "protocol/base/Error.h"
#include "recordings/system/System.h"

#include <QIcon>
#include <QStandardPaths>
#include <QTimer>

#include <clocale>
#include <cstdio>
#include <cstdlib>

namespace walkerscope::ui {

namespace {

// Qt keeps these, and must not read its own options out of the user's arguments.
int count = 1;
char name[] = "walkerscope";
char* arguments[] = {name, nullptr};

/// Turns a fatal Qt message into one line and status 2. Qt itself would abort, after several lines about plug-ins.
void failPlainly(QtMsgType type, const QMessageLogContext&, const QString&)
{
    if (type != QtFatalMsg)
        return;
    std::fputs(os::habits().hasDisplayVariable
                   ? "walkerscope: cannot open the display; check DISPLAY, and that qt6-qpa-plugins is installed\n"
                   : "walkerscope: cannot open a window; unpack the whole zip, with its folder \"platforms\"\n",
               stderr);
    std::_Exit(2);
}

/// Creates the application. Qt adopts the user's locale as it starts, so this undoes a possible decimal comma.
template <typename Application>
std::unique_ptr<Application> makeApplication(int& argc, char** argv)
{
    const QtMessageHandler usual = qInstallMessageHandler(failPlainly);
    auto application = std::make_unique<Application>(argc, argv);
    // Qt warns once if XDG_RUNTIME_DIR is not set. That does not matter here, so the warning is triggered while it is
    // hidden.
    QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    qInstallMessageHandler(usual);
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

} // namespace

bool hasDisplay()
{
    return !os::habits().hasDisplayVariable || !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

std::unique_ptr<QApplication> startApplication()
{
    if (!hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw Error("there is no display (DISPLAY is not set); without a desktop, run this under xvfb-run");
    Renderer::prepare();
    auto application = makeApplication<QApplication>(count, arguments);
    QApplication::setApplicationName(name);
    QApplication::setDesktopFileName(name);
    QApplication::setWindowIcon(QIcon::fromTheme(name));
    return application;
}

std::unique_ptr<QCoreApplication> startHeadless()
{
    // Windows always has a display, and only its own platform knows its fonts.
    if (!os::habits().hasDisplayVariable)
        return makeApplication<QGuiApplication>(count, arguments);
    // These are arguments and not variables, so that a child process still opens the user's display. A desktop's theme
    // would open the display too.
    static char platform[] = "-platform";
    static char theme[] = "-platformtheme";
    static char offscreen[] = "offscreen";
    static char* offscreenArguments[] = {name, platform, offscreen, theme, offscreen, nullptr};
    static int offscreenCount = std::size(offscreenArguments) - 1;
    return makeApplication<QGuiApplication>(offscreenCount, offscreenArguments);
}

void runUntil(const std::function<bool()>& isDone)
{
    QTimer heartbeat;
    heartbeat.start(20);
    do
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    while (!isDone());
}

} // namespace walkerscope::ui
