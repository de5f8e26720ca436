#pragma once

#include "recordings/capture/Capture.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace walkerscope {

/// A Capture on a thread of its own, so that a busy window never holds up the recording.
class LiveCapture {
public:
    struct News {
        Path path;                  ///< The current recording's path; empty until a header has arrived.
        std::optional<Index> index; ///< Set if the recording has grown.
        LinkState state = LinkState::Connecting;
        double speed = 1;
        std::vector<std::string> silent; ///< The origins that are silent while another is sending.
        std::vector<std::string> notices;
        std::string failure; ///< A failed write, which has ended the capture.
    };

    /// `onNews` is called on the capture's thread when there is news, and not again until takeNews().
    LiveCapture(std::unique_ptr<Feed> feed, Capture::Namer namer, std::function<void()> onNews);
    /// Finishes the recording.
    ~LiveCapture();

    News takeNews();
    void send(Control control);

private:
    void run();
    void sendControls();
    void report(bool grown);

    Capture m_capture;
    std::function<void()> m_onNews;
    std::mutex m_mutex; ///< Guards m_news, m_newsWaiting and m_controls.
    News m_news;
    bool m_newsWaiting = false;
    std::vector<Control> m_controls;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace walkerscope
