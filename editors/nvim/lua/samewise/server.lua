-- The one server process, which serves every project.
local client = require("samewise.client")
local messages = require("samewise.messages")
local options = require("samewise.options")

local M = {}

local MOST_RESTARTS = 3
local RESTART_WINDOW_MS = 3 * 60 * 1000

---@class samewise.Server
---@field id? integer Its client's.
---@field waiting fun(client: vim.lsp.Client)[] To be called once it is initialized.
---@field is_ready boolean

---@type samewise.Server?
local running
---@type table<integer, true> The buffers that a new server takes over.
local buffers = {}
---@type integer[]
local crash_times = {}

---Set by the user or by too many crashes. Opening a file does not start the server again.
M.is_switched_off = false

---@return vim.lsp.Client?
function M.client()
  return running and running.is_ready and vim.lsp.get_client_by_id(running.id) or nil
end

---@return samewise.Options?
function M.options()
  local valid, problems = options.read()
  if not valid then
    messages.warn_once(table.concat(problems, ".\n") .. ". Mend it, then run :Samewise start.")
  end
  return valid
end

local function release()
  local id = running and running.id
  running = nil
  if id then
    local stopping = vim.lsp.get_client_by_id(id)
    if stopping and not stopping:is_stopped() then
      stopping:stop()
    end
    client.clear(id)
  end
end

---@param was_ready boolean
---@param how string
local function recover(was_ready, how)
  local now = vim.uv.now()
  crash_times = vim.tbl_filter(function(time)
    return now - time < RESTART_WINDOW_MS
  end, crash_times)
  table.insert(crash_times, now)
  if was_ready and #crash_times <= MOST_RESTARTS then
    messages.warn(("the server ended (%s). Restarting it."):format(how))
    M.start()
  else
    M.is_switched_off = true
    local what = was_ready and "keeps ending" or "did not start"
    messages.warn(
      ("the server %s (%s). See :Samewise log, then run :Samewise start."):format(what, how)
    )
  end
end

---@return samewise.Server?
local function spawn()
  local valid = M.options()
  if not valid then
    return nil
  end
  local missing = options.missing_binary(valid)
  if missing then
    messages.warn_once(missing)
    return nil
  end
  ---@type samewise.Server
  local server = { waiting = {}, is_ready = false }
  local function on_ready(ready)
    server.is_ready = true
    -- The buffers are attached first.
    vim.schedule(function()
      for _, use in ipairs(server.waiting) do
        use(ready)
      end
    end)
  end
  local function on_exit(code, signal)
    if running ~= server or vim.v.exiting ~= vim.NIL then
      return
    end
    release()
    -- A clean end was asked for, by `:lsp stop` for instance.
    if code ~= 0 or signal ~= 0 or not server.is_ready then
      recover(server.is_ready, signal ~= 0 and "signal " .. signal or "status " .. code)
    end
  end
  server.id = vim.lsp.start(client.config(valid, on_ready, on_exit), {
    attach = false,
    reuse_client = function()
      return false
    end,
  })
  M.is_switched_off = not server.id
  return server.id and server or nil
end

---Starts the server if need be, and gives it the buffers that it should have.
---@param buffer? integer One more.
function M.start(buffer)
  if buffer then
    buffers[buffer] = true
  end
  running = running or spawn()
  for wanted in pairs(buffers) do
    if not vim.api.nvim_buf_is_loaded(wanted) then
      buffers[wanted] = nil
    elseif running and not vim.lsp.buf_is_attached(wanted, running.id) then
      vim.lsp.buf_attach_client(wanted, running.id)
    end
  end
end

function M.stop()
  M.is_switched_off, crash_times = true, {}
  release()
end

function M.switch_on()
  M.is_switched_off, crash_times = false, {}
end

function M.is_running()
  return running ~= nil
end

---Sends a request as soon as the server can take it. A refusal is shown to the user.
---@param method string
---@param params table
---@param on_reply? fun(reply: any)
function M.request(method, params, on_reply)
  ---@param ready vim.lsp.Client
  local function send(ready)
    ready:request(
      method --[[@as vim.lsp.protocol.Method.ClientToServer.Request]],
      params,
      function(refusal, reply)
        if refusal then
          messages.warn(refusal.message)
        elseif on_reply then
          on_reply(reply)
        end
      end
    )
  end
  M.when_ready(send)
end

---@param use fun(client: vim.lsp.Client)
function M.when_ready(use)
  local ready = M.client()
  if ready then
    use(ready)
  elseif running then
    table.insert(running.waiting, use)
  else
    messages.warn("the server is not running. Run :Samewise start.")
  end
end

---@param command string
---@param arguments? any[]
function M.execute(command, arguments)
  M.request("workspace/executeCommand", { command = command, arguments = arguments })
end

return M
