-- Drives `rcfe lsp` through Neovim's own client. `main.rs` makes the files and checks the result.

local PATIENCE = 60000

local function await(what, condition)
  assert(vim.wait(PATIENCE, condition, 10), "timed out waiting for " .. what)
end

local function run()
  local buffer = vim.api.nvim_get_current_buf()
  vim.bo.filetype = "opencl"
  local config = { name = "rcfe", cmd = { vim.env.RCFE, "lsp" }, root_dir = vim.fn.getcwd() }
  if vim.lsp.start then
    vim.lsp.start(config)
  else
    vim.lsp.buf_attach_client(buffer, vim.lsp.start_client(config))
  end

  local function ask(method, params)
    params.textDocument = { uri = vim.uri_from_bufnr(buffer) }
    local _, response = next(assert(vim.lsp.buf_request_sync(buffer, method, params, PATIENCE)))
    return assert(response.result, vim.inspect(response))
  end

  await("the error", function() return #vim.diagnostic.get(buffer) == 1 end)
  local fault = vim.diagnostic.get(buffer)[1]
  local line = vim.fn.getline(fault.lnum + 1)
  assert(line:sub(fault.col + 1, fault.end_col) == "agee", vim.inspect(fault))

  local start = { line = fault.lnum, character = 0 }
  local whole_line = { range = { start = start, ["end"] = start }, context = { diagnostics = {} } }
  vim.lsp.util.apply_workspace_edit(ask("textDocument/codeAction", whole_line)[1].edit, "utf-16")
  await("the error to go", function() return #vim.diagnostic.get(buffer) == 0 end)

  local member = { line = 2, character = 21 }
  local hover = ask("textDocument/hover", { position = member })
  assert(hover.contents.value:find("offset: 0 bytes"), hover.contents.value)
  assert(ask("textDocument/definition", { position = member })[1].uri:find("item.h$"))
  local edit = ask("textDocument/rename", { position = member, newName = "years" })
  vim.lsp.util.apply_workspace_edit(edit, "utf-16")
  vim.cmd("silent wall")
end

local is_done, reason = pcall(run)
if not is_done then
  io.stderr:write(tostring(reason), "\n")
end
vim.cmd(is_done and "qall!" or "cquit!")
