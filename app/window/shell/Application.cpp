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

/// Creates the application. Qt adopts the user's locale as it starts, so this undoes a possible decimal comma.
template <typename Application>
std::unique_ptr<Application> makeApplication()
{
    auto application = std::make_unique<Application>(count, arguments);
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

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
    const QtMessageHandler usual = qInstallMessageHandler(failPlainly);
    auto application = makeApplication<QApplication>();
    // Qt warns once if XDG_RUNTIME_DIR is not set. That does not matter here, so the warning is triggered while it is
    // hidden.
    QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    qInstallMessageHandler(usual);
    QApplication::setApplicationName(name);
    QApplication::setDesktopFileName(name);
    QApplication::setWindowIcon(QIcon::fromTheme(name));
    return application;
}

std::unique_ptr<QCoreApplication> startHeadless()
{
    return makeApplication<QCoreApplication>();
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
