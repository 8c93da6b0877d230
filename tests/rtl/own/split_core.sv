// Our MSP430 as a third party's might come: with a port for fetches and one for data, and no way to stall it.
module split_core (
`ifndef SYNTHESIS
    output logic             retire_o,
    output logic [      2:0] retire_kind_o,
    output logic [     15:0] retire_pc_o,
    output logic [15*16-1:0] retire_registers_o,
`endif
    input  logic             mclk,
    input  logic             reset_n,
    output logic             fetch_req_o,
    output logic [     15:0] fetch_addr_o,
    input  logic [     15:0] fetch_rdata_i,
    output logic             memory_req_o,
    output logic [     15:0] memory_addr_o,
    output logic             memory_we_o,
    output logic [     15:0] memory_wdata_o,
    output logic             memory_size_o,
    input  logic [     15:0] memory_rdata_i
);
  logic request, fetches, fetched_q;
  assign fetch_req_o = request && fetches;
  assign fetch_addr_o = memory_addr_o;
  assign memory_req_o = request && !fetches;
  always_ff @(posedge mclk) if (request && !memory_we_o) fetched_q <= fetches;

  msp430_core core (
      .*,
`ifndef SYNTHESIS
      .retire_mode_o(),
      .retire_taken_o(),
      .retire_interruptible_o(),
`endif
      .clk_i(mclk),
      .rst_ni(reset_n),
      .stall_i(1'b0),
      .memory_req_o(request),
      .memory_fetch_o(fetches),
      .memory_rdata_i(fetched_q ? fetch_rdata_i : memory_rdata_i),
      .irq_i('0),
      .irq_ack_o(),
      .irq_id_o(),
      .sleep_o()
  );
endmodule
