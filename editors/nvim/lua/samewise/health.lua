-- `:checkhealth samewise`.
local options = require("samewise.options")

local M = {}

---The first run builds the GHC worker.
local DOCTOR_TIMEOUT_MS = 180 * 1000
local REPORTERS = { good = "ok", limited = "warn", broken = "error" }

---@param binary string
local function report_doctor(binary)
  vim.health.start("samewise doctor")
  local doctor = vim.system({ binary, "doctor", "--json" }, { text = true }):wait(DOCTOR_TIMEOUT_MS)
  local has_findings = false
  for line in vim.gsplit(doctor.stdout or "", "\n") do
    local is_json, finding = pcall(vim.json.decode, line)
    if is_json and type(finding) == "table" and REPORTERS[finding.health] then
      has_findings = true
      vim.health[REPORTERS[finding.health]](("%s: %s"):format(finding.subject, finding.detail))
    end
  end
  if not has_findings or (doctor.code ~= 0 and doctor.code ~= 2) then
    vim.health.error(
      ("`%s doctor` failed with status %d\n%s"):format(binary, doctor.code, doctor.stderr)
    )
  end
end

---@param binary string
---@return boolean runs
local function report_binary(binary)
  local spawned, process = pcall(vim.system, { binary, "--version" }, { text = true })
  if not spawned then
    vim.health.error(("cannot run `%s`: %s"):format(binary, process))
    return false
  end
  local version = vim.trim(process:wait(DOCTOR_TIMEOUT_MS).stdout or "")
  vim.health.ok(("binary: %s at %s"):format(version, vim.fn.exepath(binary)))
  return true
end

function M.check()
  vim.health.start("samewise")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("the plugin needs Neovim 0.11 or later")
    return
  end
  local valid, problems = options.read()
  for _, problem in ipairs(problems) do
    vim.health.error(problem, "See :help samewise-options")
  end
  if not valid then
    return
  end
  vim.health.ok("options: valid")
  local missing = options.missing_binary(valid)
  if missing then
    vim.health.error(missing)
  elseif report_binary(valid.binary) then
    local client = require("samewise.server").client()
    local attached = client and vim.tbl_count(client.attached_buffers)
    vim.health.info(
      attached and "server: running, buffers attached: " .. attached or "server: not running"
    )
    report_doctor(valid.binary)
  end
end

return M
