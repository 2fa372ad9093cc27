//! How WebKitGTK draws the window.

use std::path::Path;

use tauri::WebviewWindow;
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebViewExt};

/// Those of Mesa's drivers, of NVIDIA's, and of WSL.
const DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// With no graphics device, as on many virtual machines and remote desktops, WebKit would emulate
/// one. Painting directly takes half as long.
pub fn suit_machine(window: &WebviewWindow) -> tauri::Result<()> {
    // WebDriver's screenshots wait for a composited frame, and would never come.
    let is_driven = std::env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some();
    if is_driven || DEVICES.iter().any(|device| Path::new(device).exists()) {
        return Ok(());
    }
    window.with_webview(|view| {
        if let Some(settings) = view.inner().settings() {
            settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
        }
    })
}
