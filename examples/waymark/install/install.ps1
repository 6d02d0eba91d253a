# Installs or updates the waymark program on Windows.
#   WAYMARK_BIN      the folder to put it in (default: ~\.local\bin)
#   WAYMARK_RELEASE  the address of a release's files (default: the latest on GitHub)

# The block keeps these variables out of the user's session.
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue'
  $bin = if ($env:WAYMARK_BIN) { $env:WAYMARK_BIN } else { Join-Path $HOME '.local\bin' }
  $release = $env:WAYMARK_RELEASE
  if (-not $release) { $release = 'https://github.com/waymark/waymark/releases/latest/download' }
  $archive = if ($env:PROCESSOR_IDENTIFIER -like 'ARM*') { 'waymark_windows_arm64.zip' } else { 'waymark_windows_amd64.zip' }

  $work = New-Item -ItemType Directory -Force (Join-Path $bin ".waymark.$PID")
  try {
    foreach ($name in $archive, 'checksums.txt') {
      Invoke-WebRequest -UseBasicParsing "$release/$name" -OutFile "$work/$name"
    }
    $sum = (Get-FileHash -Algorithm SHA256 "$work/$archive").Hash
    if ((Get-Content "$work/checksums.txt") -notcontains "$sum  $archive") {
      throw "waymark was not installed: $archive does not match its checksum"
    }
    Expand-Archive "$work/$archive" $work
    Move-Item -Force "$work/waymark.exe" $bin
  } finally {
    Remove-Item -Recurse -Force $work
  }

  "Installed waymark in $bin"
  if ($env:PATH.Split([IO.Path]::PathSeparator) -notcontains $bin) {
    'That folder is not on your PATH. Add it under "Edit environment variables for your account".'
  }
}
