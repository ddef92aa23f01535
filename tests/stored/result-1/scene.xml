<mujoco model="spider-eig">
  <compiler angle="radian"/>

  <option timestep="0.01" impratio="10" tolerance="1e-06" integrator="implicitfast" cone="elliptic" iterations="20" ls_iterations="20"/>

  <size memory="4M"/>

  <default>
    <default class="right/main"/>
  </default>

  <asset>
    <mesh name="object0_hull0" vertex="-0.025 -0.06 -0.017 0.025 -0.06 -0.017 -0.025 0.06 -0.017 -0.025 -0.06 0.017 0.025 0.06 0.017 -0.025 0.06 0.017 0.025 0.06 -0.017 0.025 -0.06 0.017"/>
  </asset>

  <worldbody>
    <geom name="table" size="1 1 0.1" pos="-2.0751e-09 -1.17669e-09 -9.23872e-10" type="plane" conaffinity="0" condim="4" solimp="0.99 0.999 0.0005" rgba="0.85 0.83 0.8 1"/>
    <light pos="0.3 0.3 2" dir="-0.146735 -0.146735 -0.978232"/>
    <body name="object0" pos="-2.0751e-09 -1.17669e-09 0.01699" quat="1 3.36804e-08 -6.07581e-08 0">
      <inertial pos="-7.65916e-06 -2.50902e-05 -2.12357e-06" quat="0.499676 0.499933 -0.500172 0.500218" mass="0.06" diaginertia="8.45664e-05 7.78274e-05 1.8325e-05"/>
      <joint name="object0" type="free"/>
      <geom quat="1 0 0 0" type="mesh" contype="2" conaffinity="3" condim="4" solimp="0.99 0.999 0.0005" rgba="0.93 0.55 0.2 1" mesh="object0_hull0"/>
    </body>
    <body name="right_wrist" quat="-0.377897 -0.349871 0.816172 -0.262007">
      <joint name="right_wrist_x" type="slide" armature="1" axis="-0.469567 -0.769133 -0.433521"/>
      <joint name="right_wrist_y" type="slide" armature="1" axis="-0.373087 0.617885 -0.692116"/>
      <joint name="right_wrist_z" type="slide" armature="1" axis="0.800195 -0.163254 -0.577092"/>
      <joint name="right_wrist_roll" armature="0.02" axis="0.566069 -0.377593 -0.732796"/>
      <joint name="right_wrist_pitch" armature="0.02" axis="-0.377593 0.671431 -0.637655"/>
      <joint name="right_wrist_yaw" armature="0.02" axis="0.732796 0.637655 0.2375"/>
      <body name="right_palm">
        <inertial pos="0.0211777 -0.0110257 -0.0052895" quat="0.513529 0.438733 -0.578467 0.457359" mass="0.14143" diaginertia="0.000122991 8.41186e-05 7.61951e-05"/>
        <geom size="0.0135 0.02078 0.02545" pos="0.0622 0.00568 -0.00073" quat="0.02217 -0.737569 0.011 0.674819" type="box" contype="128" conaffinity="65283" condim="4" solimp="0.99 0.999 0.0005"/>
        <geom size="0.01776 0.02242 0.02483" pos="0.02048 -0.00116 -0.00417" quat="0.453337 0.562396 0.582706 -0.372357" type="box" contype="128" conaffinity="65283" condim="4" solimp="0.99 0.999 0.0005"/>
        <geom size="0.01839 0.0315588" pos="0.042225 -0.031465 -0.00333" quat="0.756469 0.00848229 0.653974 0" type="capsule" contype="128" conaffinity="65283" condim="4" solimp="0.99 0.999 0.0005"/>
        <geom size="0.02628 0.0030424" pos="-0.02605 -0.0106 -0.00549" quat="0.946609 -0.251739 0.201391 0" type="capsule" contype="128" conaffinity="65283" condim="4" solimp="0.99 0.999 0.0005"/>
        <body name="right_R_thumb_proximal_base" pos="0.024049 0.0114669 -0.0196313" quat="0.516133 -0.498873 0.483331 -0.501122">
          <inertial pos="-0.0048064 0.0009382 -0.00757" quat="0.515015 0.680854 0.408023 0.323596" mass="0.0018869" diaginertia="8.66126e-08 6.8742e-08 4.94294e-08"/>
          <joint name="R_thumb_proximal_yaw_joint" range="-0.1 1.3" armature="0.00533333" axis="0 0 -1"/>
          <body name="right_R_thumb_proximal" pos="-0.0088099 0.010892 -0.00925" quat="0.0996843 0.0996847 0.700046 0.700044">
            <inertial pos="0.021932 0.012785 -0.0080386" quat="-0.254474 0.660716 0.251893 0.659733" mass="0.0066075" diaginertia="2.78602e-06 2.43934e-06 8.64576e-07"/>
            <joint name="R_thumb_proximal_pitch_joint" range="0 0.5" armature="0.00533333"/>
            <geom size="0.0097 0.0243511" pos="0.02781 0.01058 -0.00802" quat="0.707107 -0.379816 0.596439 0" type="capsule" contype="4" conaffinity="65147" condim="4" solimp="0.99 0.999 0.0005"/>
            <geom size="0.0097 0.0197548" pos="0.019715 0.01983 -0.00802" quat="0.707107 -0.38801 0.591142 0" type="capsule" contype="4" conaffinity="65147" condim="4" solimp="0.99 0.999 0.0005"/>
            <site name="right_thumb_knuckle" size="0.002" pos="0 0 -0.0078177"/>
            <site name="right_thumb_bend" size="0.002" pos="0.0310329 0.0243313 -0.0078177"/>
            <body name="right_R_thumb_intermediate" pos="0.04407 0.034553 -0.0008">
              <inertial pos="0.0095544 -0.0016282 -0.0071997" quat="0.636718 0.307389 -0.636802 0.307548" mass="0.0037847" diaginertia="4.6532e-07 4.48099e-07 2.45671e-07"/>
              <joint name="R_thumb_intermediate_joint" range="0 0.8" armature="0.000208333" damping="0.0104167"/>
              <geom size="0.00812 0.00896103" pos="0.010505 -0.002855 -0.0072" quat="0.707107 0.469115 -0.529086 0" type="capsule" contype="4" conaffinity="65147" condim="4" solimp="0.99 0.999 0.0005"/>
              <geom size="0.00812 0.00946795" pos="0.009535 0.00345 -0.0072" quat="0.707107 0.28156 -0.648633 0" type="capsule" contype="4" conaffinity="65147" condim="4" solimp="0.99 0.999 0.0005"/>
              <body name="right_R_thumb_distal" pos="0.020248 0.010156 -0.0012">
                <inertial pos="0.0092888 0.0049529 -0.0060033" quat="-0.266294 0.655967 0.262807 0.655536" mass="0.0033441" diaginertia="2.00271e-07 1.95257e-07 8.16026e-08"/>
                <joint name="R_thumb_distal_joint" range="0 1.2" armature="9.25926e-05" damping="0.00462963"/>
                <geom size="0.00731 0.0064978" pos="0.008875 0.00485 -0.00598" quat="0.707107 0.437466 -0.555539 0" type="capsule" contype="260" conaffinity="65147" condim="4" solimp="0.99 0.999 0.0005"/>
                <site name="right_thumb_tip" size="0.002" pos="0.015 0.013 -0.004"/>
              </body>
            </body>
          </body>
        </body>
        <body name="right_R_index_proximal" pos="0.0904408 0.0253396 -4.71e-05" quat="0.506968 -0.474827 -0.525058 -0.49177">
          <inertial pos="0.0012259 0.011942 -0.0060001" quat="0.50867 0.49121 -0.508643 0.491172" mass="0.0042403" diaginertia="6.9399e-07 6.62881e-07 2.10919e-07"/>
          <joint name="R_index_proximal_joint" range="0 1.7" armature="0.00533333"/>
          <geom size="0.007 0.016146" pos="0.00304 0.01316 -0.00596" quat="0.70645 -0.707501 -0.0192875 0" type="capsule" contype="8" conaffinity="65143" condim="4" solimp="0.99 0.999 0.0005"/>
          <geom size="0.00713 0.0166138" pos="-0.00203 0.013395 -0.00599" quat="0.707107 -0.70418 0.0642679 0" type="capsule" contype="8" conaffinity="65143" condim="4" solimp="0.99 0.999 0.0005"/>
          <site name="right_index_knuckle" size="0.002" pos="0 0 -0.0059383"/>
          <body name="right_R_index_intermediate" pos="-0.0026138 0.032026 -0.001">
            <inertial pos="0.0019697 0.019589 -0.005" quat="0.466766 0.531146 -0.46678 0.53116" mass="0.0045683" diaginertia="7.81804e-07 7.72479e-07 8.47313e-08"/>
            <joint name="R_index_intermediate_joint" range="0 1.7" armature="0.000533333" damping="0.0266667"/>
            <geom size="0.00624 0.0181084" pos="0.00139 0.019875 -0.004995" quat="0.707009 -0.705118 -0.0542849 0" type="capsule" contype="264" conaffinity="65143" condim="4" solimp="0.99 0.999 0.0005"/>
            <site name="right_index_tip" size="0.002" pos="-0.005 0.04 -0.004"/>
            <site name="right_index_bend" size="0.002" pos="0 0 -0.0049383"/>
          </body>
        </body>
        <body name="right_R_middle_proximal" pos="0.0916001 0.006048 -6.5e-06" quat="0.498605 -0.483601 -0.516397 -0.500857">
          <inertial pos="0.001297 0.011934 -0.0060001" quat="0.510131 0.489693 -0.510105 0.489653" mass="0.0042403" diaginertia="6.9398e-07 6.62875e-07 2.10925e-07"/>
          <joint name="R_middle_proximal_joint" range="0 1.7" armature="0.00533333"/>
          <geom size="0.00699 0.0159654" pos="0.00313 0.01323 -0.005945" quat="0.705444 -0.708532 -0.0182016 0" type="capsule" contype="16" conaffinity="65135" condim="4" solimp="0.99 0.999 0.0005"/>
          <geom size="0.00714 0.0165049" pos="-0.00202 0.013565 -0.006" quat="0.707107 -0.703257 0.0736888 0" type="capsule" contype="16" conaffinity="65135" condim="4" solimp="0.99 0.999 0.0005"/>
          <site name="right_middle_knuckle" size="0.002" pos="0 0 -0.0060508"/>
          <body name="right_R_middle_intermediate" pos="-0.0024229 0.032041 -0.001">
            <inertial pos="0.001921 0.020796 -0.005" quat="0.466147 0.531627 -0.466229 0.531705" mass="0.0050396" diaginertia="9.83855e-07 9.73294e-07 9.14112e-08"/>
            <joint name="R_middle_intermediate_joint" range="0 1.7" armature="0.000533333" damping="0.0266667"/>
            <geom size="0.00624 0.0196665" pos="0.0013 0.02168 -0.00503" quat="0.707107 -0.705074 -0.0535727 0" type="capsule" contype="272" conaffinity="65135" condim="4" solimp="0.99 0.999 0.0005"/>
            <site name="right_middle_tip" size="0.002" pos="-0.005 0.045 -0.004"/>
            <site name="right_middle_bend" size="0.002" pos="0 0 -0.0050508"/>
          </body>
        </body>
        <body name="right_R_ring_proximal" pos="0.0919977 -0.013186 7.5e-06" quat="0.485769 -0.496493 -0.503102 -0.514209">
          <inertial pos="0.001297 0.011934 -0.0060002" quat="0.510129 0.489691 -0.510107 0.489654" mass="0.0042403" diaginertia="6.9398e-07 6.62875e-07 2.10925e-07"/>
          <joint name="R_ring_proximal_joint" range="0 1.7" armature="0.00533333"/>
          <geom size="0.00694 0.0160125" pos="0.00322 0.013345 -0.00603" quat="0.706886 -0.706996 -0.021645 0" type="capsule" contype="32" conaffinity="65119" condim="4" solimp="0.99 0.999 0.0005"/>
          <geom size="0.00713 0.0163864" pos="-0.001955 0.0136 -0.00598" quat="0.707107 -0.702946 0.0765948 0" type="capsule" contype="32" conaffinity="65119" condim="4" solimp="0.99 0.999 0.0005"/>
          <site name="right_ring_knuckle" size="0.002" pos="0 0 -0.0059459"/>
          <body name="right_R_ring_intermediate" pos="-0.0024229 0.032041 -0.001">
            <inertial pos="0.0021753 0.019567 -0.005" quat="0.469539 0.528681 -0.469569 0.528709" mass="0.0045683" diaginertia="7.81784e-07 7.72462e-07 8.47319e-08"/>
            <joint name="R_ring_intermediate_joint" range="0 1.7" armature="0.000533333" damping="0.0266667"/>
            <geom size="0.00625 0.0193245" pos="0.001875 0.018475 -0.00499" quat="0.707107 -0.70493 -0.0554357 0" type="capsule" contype="288" conaffinity="65119" condim="4" solimp="0.99 0.999 0.0005"/>
            <site name="right_ring_tip" size="0.002" pos="-0.002 0.04 -0.004"/>
            <site name="right_ring_bend" size="0.002" pos="0 0 -0.0049459"/>
          </body>
        </body>
        <body name="right_R_pinky_proximal" pos="0.0913853 -0.0324145 -1.4e-05" quat="0.472621 -0.509025 -0.489485 -0.527188">
          <inertial pos="0.001297 0.011934 -0.0060001" quat="0.51013 0.489693 -0.510106 0.489653" mass="0.0042403" diaginertia="6.9398e-07 6.62875e-07 2.10925e-07"/>
          <joint name="R_pinky_proximal_joint" range="0 1.7" armature="0.00533333"/>
          <geom size="0.00696 0.0160336" pos="0.003095 0.01326 -0.005925" quat="0.704788 -0.709273 -0.0143801 0" type="capsule" contype="64" conaffinity="65087" condim="4" solimp="0.99 0.999 0.0005"/>
          <geom size="0.00714 0.0164402" pos="-0.00193 0.01356 -0.006" quat="0.707107 -0.703226 0.0739785 0" type="capsule" contype="64" conaffinity="65087" condim="4" solimp="0.99 0.999 0.0005"/>
          <site name="right_little_knuckle" size="0.002" pos="0 0 -0.0060369"/>
          <site name="right_little_bend" size="0.002" pos="-0.0019367 0.0256116 -0.0060369"/>
          <body name="right_R_pinky_intermediate" pos="-0.0024229 0.032041 -0.001">
            <inertial pos="0.0024748 0.016203 -0.0050031" quat="0.47398 0.528862 -0.469291 0.524799" mass="0.0035996" diaginertia="4.48682e-07 4.43735e-07 6.56639e-08"/>
            <joint name="R_pinky_intermediate_joint" range="0 1.7" armature="0.000533333" damping="0.0266667"/>
            <geom size="0.00622 0.0154977" pos="0.00227 0.015135 -0.00501" quat="0.707107 -0.705157 -0.0524705 0" type="capsule" contype="320" conaffinity="65087" condim="4" solimp="0.99 0.999 0.0005"/>
            <site name="right_little_tip" size="0.002" pos="-0.002 0.032 -0.004"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>

  <contact>
    <exclude body1="right_palm" body2="right_R_thumb_proximal"/>
    <exclude body1="right_palm" body2="right_R_index_proximal"/>
    <exclude body1="right_palm" body2="right_R_middle_proximal"/>
    <exclude body1="right_palm" body2="right_R_ring_proximal"/>
    <exclude body1="right_palm" body2="right_R_pinky_proximal"/>
  </contact>

  <equality>
    <joint joint1="R_thumb_intermediate_joint" joint2="R_thumb_proximal_pitch_joint" polycoef="0 1.6 0 0 0" solimp="0.999 0.9999"/>
    <joint joint1="R_thumb_distal_joint" joint2="R_thumb_proximal_pitch_joint" polycoef="0 2.4 0 0 0" solimp="0.999 0.9999"/>
    <joint joint1="R_index_intermediate_joint" joint2="R_index_proximal_joint" solimp="0.999 0.9999"/>
    <joint joint1="R_middle_intermediate_joint" joint2="R_middle_proximal_joint" solimp="0.999 0.9999"/>
    <joint joint1="R_ring_intermediate_joint" joint2="R_ring_proximal_joint" solimp="0.999 0.9999"/>
    <joint joint1="R_pinky_intermediate_joint" joint2="R_pinky_proximal_joint" solimp="0.999 0.9999"/>
  </equality>

  <actuator>
    <general name="right_wrist_x" joint="right_wrist_x" forcerange="-80 80" input="pos" biastype="affine" gainprm="4000" biasprm="0 -4000 -180"/>
    <general name="right_wrist_y" joint="right_wrist_y" forcerange="-80 80" input="pos" biastype="affine" gainprm="4000" biasprm="0 -4000 -180"/>
    <general name="right_wrist_z" joint="right_wrist_z" forcerange="-80 80" input="pos" biastype="affine" gainprm="4000" biasprm="0 -4000 -180"/>
    <general name="right_wrist_roll" joint="right_wrist_roll" forcerange="-15 15" input="pos" biastype="affine" gainprm="60" biasprm="0 -60 -2.4"/>
    <general name="right_wrist_pitch" joint="right_wrist_pitch" forcerange="-15 15" input="pos" biastype="affine" gainprm="60" biasprm="0 -60 -2.4"/>
    <general name="right_wrist_yaw" joint="right_wrist_yaw" forcerange="-15 15" input="pos" biastype="affine" gainprm="60" biasprm="0 -60 -2.4"/>
    <general name="R_thumb_proximal_yaw_joint" joint="R_thumb_proximal_yaw_joint" ctrlrange="-0.1 1.3" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
    <general name="R_thumb_proximal_pitch_joint" joint="R_thumb_proximal_pitch_joint" ctrlrange="0 0.5" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
    <general name="R_index_proximal_joint" joint="R_index_proximal_joint" ctrlrange="0 1.7" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
    <general name="R_middle_proximal_joint" joint="R_middle_proximal_joint" ctrlrange="0 1.7" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
    <general name="R_ring_proximal_joint" joint="R_ring_proximal_joint" ctrlrange="0 1.7" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
    <general name="R_pinky_proximal_joint" joint="R_pinky_proximal_joint" ctrlrange="0 1.7" forcerange="-1 1" input="pos" biastype="affine" gainprm="3.33333" biasprm="0 -3.33333 -0.266667"/>
  </actuator>

  <sensor>
    <contact subtree1="right_wrist" data="dist" reduce="mindist" name="right_overlap"/>
    <framepos objtype="site" objname="right_thumb_tip" name="right_thumb_tip"/>
    <framepos objtype="site" objname="right_index_tip" name="right_index_tip"/>
    <framepos objtype="site" objname="right_middle_tip" name="right_middle_tip"/>
    <framepos objtype="site" objname="right_ring_tip" name="right_ring_tip"/>
    <framepos objtype="site" objname="right_little_tip" name="right_little_tip"/>
  </sensor>

  <custom>
    <numeric name="max_contact_points" size="1" data="64"/>
  </custom>
</mujoco>
