// A two-entry stream buffer that passes an item every cycle. All its outputs come from registers, so no ready signal
// crosses it. An item moves in a cycle in which valid and ready are both high.
module em_skid_buffer #(
  parameter WIDTH = 1  // Bits of an item.
) (
  input  wire             clk_i,
  input  wire             reset_i,      // Synchronous; drops every item.

  input  wire             in_valid_i,   // An item is offered.
  output wire             in_ready_o,   // The buffer holds fewer than two.
  input  wire [WIDTH-1:0] in_data_i,    // The item offered.

  output wire             out_valid_o,  // An item waits, one cycle after it entered at the soonest.
  input  wire             out_ready_i,  // The consumer takes it, if there is one.
  output wire [WIDTH-1:0] out_data_o    // The oldest item, held until it is taken.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  reg             head_valid_q;
  reg             spare_free_q;
  reg [WIDTH-1:0] head_q;
  reg [WIDTH-1:0] spare_q;

  wire head_free = !head_valid_q || out_ready_i;

  always @(posedge clk_i) begin
    if (head_free) begin
      if (spare_free_q) head_q <= in_data_i;
      else head_q <= spare_q;
    end else if (spare_free_q) begin
      spare_q <= in_data_i;
    end
  end

  always @(posedge clk_i) begin
    if (reset_i) begin
      head_valid_q <= 1'b0;
      spare_free_q <= 1'b1;
    end else if (head_free) begin
      head_valid_q <= in_valid_i || !spare_free_q;
      spare_free_q <= 1'b1;
    end else if (in_valid_i) begin
      spare_free_q <= 1'b0;
    end
  end

  assign in_ready_o  = spare_free_q;
  assign out_valid_o = head_valid_q;
  assign out_data_o  = head_q;
endmodule
