#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace walkerscope::test {

/// Runs Openbox on the test's own display, so that windows are decorated, focused and maximised as on a desktop.
class WindowManager {
public:
    /// Throws Error if it does not start.
    WindowManager();
    ~WindowManager();

private:
    QTemporaryDir m_home;
    QProcess m_process;
};

} // namespace walkerscope::test
