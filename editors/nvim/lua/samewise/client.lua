-- The language client's configuration: what it asks of the server, and does with what it is sent.
local marks = require("samewise.views.marks")
local messages = require("samewise.messages")
local results = require("samewise.results")

local M = {}

local LEVELS = { vim.log.levels.ERROR, vim.log.levels.WARN }

---@type table<integer, integer> The id of the client for which each buffer's edits are watched.
local watched = {}

---@param options samewise.Options
---@return lsp.ClientCapabilities
local function capabilities(options)
  -- Neovim answers a refresh by asking the buffer's other servers again too.
  local unrefreshed = { refreshSupport = false }
  return vim.tbl_deep_extend("force", vim.lsp.protocol.make_client_capabilities(), {
    general = { positionEncodings = { results.ENCODING } },
    experimental = { samewiseResults = true },
    workspace = {
      diagnostics = unrefreshed,
      codeLens = options.virtual_text and unrefreshed or nil,
      inlayHint = options.virtual_text and unrefreshed or nil,
    },
  })
end

---Keeps diagnostics from repeating what the marks show. Other servers' are left as they are.
---@param client vim.lsp.Client
---@param options samewise.Options
local function quieten_diagnostics(client, options)
  local hidden = {}
  if options.virtual_text then
    hidden.virtual_text, hidden.virtual_lines = false, false
  end
  if options.signs then
    hidden.signs = false
  end
  vim.diagnostic.config(hidden, vim.lsp.diagnostic.get_namespace(client.id))
end

---@param client vim.lsp.Client
---@param buffer integer
---@param options samewise.Options
local function watch_edits(client, buffer, options)
  if watched[buffer] == client.id then
    return
  end
  watched[buffer] = client.id
  local function withdraw()
    if watched[buffer] ~= client.id then
      return true
    end
    local known = results.of_buffer(buffer)
    if known and results.withdraw(known) then
      marks.relabel(buffer, known, options)
    end
  end
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = withdraw,
    on_reload = withdraw,
    on_detach = function()
      withdraw()
      watched[buffer] = nil
    end,
  })
end

---Neovim tells a server of a buffer's new name only when it is next written.
---@param client vim.lsp.Client
---@param buffer integer
local function follow_renaming(client, buffer)
  local group = vim.api.nvim_create_augroup("samewise.renaming." .. buffer, {})
  vim.api.nvim_create_autocmd("BufFilePre", {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.lsp.buf_is_attached(buffer, client.id) then
        marks.clear(buffer)
        vim.lsp.buf_detach_client(buffer, client.id)
      end
    end,
  })
  -- At once, since Neovim stops watching a buffer for good if it is edited with no server attached.
  vim.api.nvim_create_autocmd("BufFilePost", {
    group = group,
    buffer = buffer,
    callback = function()
      require("samewise.attach").if_wanted(buffer)
    end,
  })
end

---@param news samewise.Results
---@param options samewise.Options
local function receive(news, options)
  local buffer = vim.iter(vim.tbl_keys(watched)):find(function(it)
    return vim.api.nvim_buf_is_loaded(it) and vim.uri_from_bufnr(it) == news.uri
  end)
  if buffer and news.state == "closed" then
    marks.clear(buffer)
  elseif buffer then
    if news.version ~= vim.lsp.util.buf_versions[buffer] then
      return
    end
    marks.draw(buffer, news, options)
  end
  results.put(news)
end

---Takes away everything that a client has shown.
---@param client_id integer
function M.clear(client_id)
  watched = {}
  results.forget_all()
  vim.tbl_map(marks.clear, vim.api.nvim_list_bufs())
  vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(client_id))
end

---@param options samewise.Options
---@param on_ready fun(client: vim.lsp.Client)
---@param on_exit fun(code: integer, signal: integer)
---@return vim.lsp.ClientConfig
function M.config(options, on_ready, on_exit)
  ---A server that was told to stop may still have things to say.
  local function while_running(handle)
    return function(_, params, context)
      local client = vim.lsp.get_client_by_id(context.client_id)
      if client and not client:is_stopped() then
        handle(params, context)
      end
    end
  end
  return {
    name = "samewise",
    cmd = function(dispatchers)
      local ours = vim.tbl_extend("force", dispatchers, {
        on_exit = function(code, signal)
          -- Neovim's own report of a crash is long enough to cause a hit-enter prompt.
          dispatchers.on_exit(0, 0)
          vim.schedule_wrap(on_exit)(code, signal)
        end,
      })
      return vim.lsp.rpc.start({ options.binary, "lsp" }, ours)
    end,
    capabilities = capabilities(options),
    init_options = {
      baseline = options.baseline,
      budget = options.budget,
      debounceMs = options.debounce_ms,
      liquid = options.liquid,
      harvest = options.harvest,
      -- They say what the virtual text does.
      codeLens = not options.virtual_text,
      inlayHints = not options.virtual_text,
    },
    handlers = {
      ["samewise/results"] = while_running(function(news)
        receive(news, options)
      end),
      ["textDocument/publishDiagnostics"] = while_running(function(params, context)
        vim.lsp.handlers[context.method](nil, params, context)
      end),
      ["window/showMessage"] = while_running(function(params)
        messages.say(params.message, LEVELS[params.type])
      end),
    },
    commands = {
      ["samewise.show"] = function(command)
        require("samewise.commands.evidence").of_lens(command)
      end,
    },
    on_init = function(client)
      quieten_diagnostics(client, options)
      on_ready(client)
    end,
    on_attach = function(client, buffer)
      watch_edits(client, buffer, options)
      follow_renaming(client, buffer)
    end,
  }
end

return M
